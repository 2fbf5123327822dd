"""The words in class names that suggest a color, in English and Chinese."""

OTHER_COLOR = "#d9c9e6"
# For each color: the terms that get it, and related terms, which get a shade of it.
COVER_TERMS = {
    "#1d6b35": ("tree, 乔木, 树木", "canopy, grove, 树"),
    "#2f8f3a": ("forest, 森林", "woodland, wood, plantation, rainforest, mangrove, 林"),
    "#14504b": ("conifer, coniferous, coniferous forest, needleleaf, 针叶林", "evergreen, 针叶, 常绿"),
    "#6aa81e": ("broadleaf, broadleaf forest, broadleaved, 阔叶林", "deciduous, hardwood, 阔叶, 落叶"),
    "#8f8f2e": ("shrub, shrubland, 灌木, 灌丛", "scrub, bush, thicket, chaparral, sagebrush, 灌"),
    "#a05c9c": ("heath, heathland, 石楠", "heather, moor, moorland"),
    "#a9d94c": ("grass, 草", "lawn, turf, reed, sedge, 芦苇"),
    "#c3d96f": ("grassland, 草地", "steppe, prairie, savanna, savannah, rangeland, 草原"),
    "#5fd068": ("meadow, 草甸", "pasture, 牧场"),
    "#9bd88a": ("low vegetation, 低矮植被", "herb, herbaceous, forb, 草本"),
    "#3dba5c": ("vegetation, green vegetation, 植被", "plant, 植物, 绿地"),
    "#c9dcc0": ("moss, 苔藓", "lichen, tundra, 地衣, 苔原"),
    "#45b5a5": ("wetland, 湿地", "marsh, swamp, bog, fen, mire, peatland, 沼泽"),
    "#f2b632": ("crop, cropland, 农田, 耕地", "farmland, arable, agriculture, agricultural, 作物, 旱地"),
    "#f5e04a": ("corn, maize, 玉米", ""),
    "#c76a9a": ("orchard, 果园", "vineyard, 园地"),
    "#86e3c8": ("rice, paddy, 水稻, 水田", "稻"),
    "#b07d48": ("soil, 土壤", "fallow, dirt, mud, mudflat, cleared, clearcut, 土, 休耕"),
    "#dcc29a": ("bare, bare ground, bare land, bare soil, 裸地, 裸土", "barren, 裸, 荒地"),
    "#f5e9b0": ("sand, 沙地", "dune, beach, desert, 沙漠, 沙丘, 沙滩, 荒漠"),
    "#80604d": ("litter, dry vegetation, npv, 枯落物", "dead, stubble, 枯"),
    "#4d2a25": ("burned, burnt, burn scar, 火烧迹地", "burn"),
    "#9c8f88": ("rock, 岩石", "stone, gravel, scree, cliff, 岩, 砾石, 戈壁"),
    "#c8402f": ("roof, 屋顶", "rooftop"),
    "#93293f": ("building, 建筑, 建筑物", "house, 房屋"),
    "#ea7a70": ("urban, built up, 建设用地, 城镇", "settlement, residential, industrial, 城市, 居民, 村庄"),
    "#a9adb5": ("pavement, 铺装", "impervious, sealed, concrete, parking, 不透水, 硬化"),
    "#62666e": ("road, 道路", "asphalt, street, railway, highway, 路"),
    "#2b72c4": ("water, water body, 水, 水体, 水域", "lake, river, pond, sea, reservoir, 湖泊, 河流, 水库"),
    "#bfe6f7": ("snow, 雪, 积雪", "ice, glacier, 冰"),
    "#f2f2f2": ("cloud, 云", ""),
    "#3a3550": ("shadow, 阴影", "shade"),
    OTHER_COLOR: ("other, 其他, 其它", "background, 背景"),
}
# A name such as "non-forest" gets a shade of OTHER_COLOR. "Non-native" and "no-till" negate no cover.
NEGATION_PATTERN = r"^(?:(?:non|not|no) \w+$|非|无)"

# Shifts in hue, lightness and saturation. Qualifiers that are used together have distant shifts.
QUALIFIER_SHIFTS = {
    (0, -0.17, 0.1): "dense, closed, high, tall, old, mature, deep, dark, primary, 密, 高, 老, 深",
    (0, 0.2, 0): "sparse, open, low, short, young, new, shallow, light, secondary, 疏, 低, 幼, 新, 浅",
    (-0.09, 0.03, 0): "dry, medium, 干, 中",
    (0.11, -0.04, 0): "wet, moist, irrigated, 湿, 灌溉",
    (-0.03, 0.08, -0.3): "mixed, degraded, 混交, 退化",
}
