"""The literature that a methods paragraph cites."""

from __future__ import annotations

from typing import NamedTuple

from .elements import Section, Text


class Citation(NamedTuple):
    label: str  # as cited in the text
    entry: str
    doi: str


BREIMAN = Citation(
    "Breiman 2001",
    "Breiman, L. (2001). Random forests. Machine Learning 45, 5–32.",
    "10.1023/A:1010933404324",
)
CARUANA = Citation(
    "Caruana et al. 2004",
    "Caruana, R., Niculescu-Mizil, A., Crew, G. and Ksikes, A. (2004). Ensemble selection from libraries of "
    "models. Proceedings of the 21st International Conference on Machine Learning.",
    "10.1145/1015330.1015432",
)
GREEN = Citation(
    "Green et al. 1988",
    "Green, A. A., Berman, M., Switzer, P. and Craig, M. D. (1988). A transformation for ordering "
    "multispectral data in terms of image quality with implications for noise removal. IEEE Transactions on "
    "Geoscience and Remote Sensing 26, 65–74.",
    "10.1109/36.3001",
)
HARALICK = Citation(
    "Haralick et al. 1973",
    "Haralick, R. M., Shanmugam, K. and Dinstein, I. (1973). Textural features for image classification. "
    "IEEE Transactions on Systems, Man, and Cybernetics SMC-3, 610–621.",
    "10.1109/TSMC.1973.4309314",
)
HINTON = Citation(
    "Hinton et al. 2015",
    "Hinton, G., Vinyals, O. and Dean, J. (2015). Distilling the knowledge in a neural network. arXiv.",
    "10.48550/arXiv.1503.02531",
)
LINNENBRINK = Citation(
    "Linnenbrink et al. 2024",
    "Linnenbrink, J., Milà, C., Ludwig, M. and Meyer, H. (2024). kNNDM CV: k-fold nearest-neighbour distance "
    "matching cross-validation for map accuracy estimation. Geoscientific Model Development 17, 5897–5912.",
    "10.5194/gmd-17-5897-2024",
)
MEYER = Citation(
    "Meyer & Pebesma 2021",
    "Meyer, H. and Pebesma, E. (2021). Predicting into unknown space? Estimating the area of applicability "
    "of spatial prediction models. Methods in Ecology and Evolution 12, 1620–1633.",
    "10.1111/2041-210X.13650",
)
OKUJENI = Citation(
    "Okujeni et al. 2017",
    "Okujeni, A., van der Linden, S., Suess, S. and Hostert, P. (2017). Ensemble learning from synthetically "
    "mixed training data for quantifying urban land cover with support vector regression. IEEE Journal of "
    "Selected Topics in Applied Earth Observations and Remote Sensing 10, 1640–1650.",
    "10.1109/JSTARS.2016.2634859",
)
OLOFSSON = Citation(
    "Olofsson et al. 2014",
    "Olofsson, P., Foody, G. M., Herold, M., Stehman, S. V., Woodcock, C. E. and Wulder, M. A. (2014). Good "
    "practices for estimating area and assessing accuracy of land change. Remote Sensing of Environment 148, "
    "42–57.",
    "10.1016/j.rse.2014.02.015",
)
RUBIN = Citation(
    "Rubin 1981",
    "Rubin, D. B. (1981). The Bayesian bootstrap. The Annals of Statistics 9, 130–134.",
    "10.1214/aos/1176345338",
)
SHUAI = Citation(
    "Shuai et al. 2023",
    "Shuai, S., Zhang, Z., Zhang, T., Zhang, K., Xiao, C. and Chen, A. (2023). Hyperspectral image "
    "classification method for dryland vegetation by combining feature optimization and random forest "
    "algorithm. Transactions of the Chinese Society of Agricultural Engineering 39(9).",
    "10.11975/j.issn.1002-6819.202210205",
)


class Bibliography:
    """Collects the works that a text cites."""

    def __init__(self) -> None:
        self._citations: set[Citation] = set()

    def cite(self, citation: Citation) -> str:
        """Record `citation`, and return its label."""
        self._citations.add(citation)
        return citation.label

    def build_section(self, title: str, sentences: list[str]) -> Section:
        """Return the paragraph of `sentences`, followed by the references that they cite."""
        references = [Text(f"{item.entry} doi:{item.doi}", is_note=True) for item in sorted(self._citations)]
        return Section(title, [Text(" ".join(sentences)), *references])
