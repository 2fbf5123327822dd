"""What a classifier sees: bands, textures and components, on one grid."""
