"""The science of HyperVeg, free of QGIS and Qt. Scripts start from `hyperveg.core.api`."""
