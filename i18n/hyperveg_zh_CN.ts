<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
<extra-note>Model-translated, and not yet checked by a native speaker.</extra-note>
<context>
<name>HyperVeg</name>
<message>
<source>'{cube}' lay {length:.2f} of its pixels off '{image}'. It was moved by {x:+g} in x and {y:+g} in y, in the units of its CRS. The finer image, the samples and the files are unchanged.</source>
<translation>“{cube}”相对于“{image}”偏移了 {length:.2f} 个像元，已按其坐标参照系的单位在 x 方向移动 {x:+g}、在 y 方向移动 {y:+g}。高分辨率影像、样本和文件均未改变。</translation>
</message>
<message>
<source>'{cube}' lies about {length:.1f} of its pixels off '{image}', but the shift varies across the scene and is not corrected. Co-register the images.</source>
<translation>“{cube}”相对于“{image}”偏移约 {length:.1f} 个像元，但偏移量在场景内不一致，因此未校正。请先配准影像。</translation>
</message>
<message>
<source>'{feature}' in '{name}' has invalid coordinates.</source>
<translation>“{name}”中的“{feature}”坐标无效。</translation>
</message>
<message>
<source>'{key}' has {actual} items; expected {count}.</source>
<translation>“{key}”有 {actual} 项，应为 {count} 项。</translation>
</message>
<message>
<source>'{layer}' contains the undeclared fill value {value}, which is treated as nodata.</source>
<translation>“{layer}”含有未声明的填充值 {value}，已按无数据处理。</translation>
</message>
<message>
<source>'{layer}' has no band {band}. Its bands are 1 to {count}.</source>
<translation>“{layer}”没有第 {band} 波段，其波段为 1 至 {count}。</translation>
</message>
<message>
<source>'{layer}' has no data: every pixel is nodata or masked.</source>
<translation>“{layer}”没有数据：所有像元均为无数据值或已被掩膜。</translation>
</message>
<message>
<source>'{layer}' has no wavelengths, so its bands cannot be checked.</source>
<translation>“{layer}”没有波长信息，无法核对其波段。</translation>
</message>
<message>
<source>'{layer}' has {count} bands. A classified raster has one.</source>
<translation>“{layer}”有 {count} 个波段，而分类栅格只应有一个。</translation>
</message>
<message>
<source>'{layer}' has {count} bands. The limit is {limit}.</source>
<translation>“{layer}”有 {count} 个波段，上限为 {limit}。</translation>
</message>
<message>
<source>'{layer}' has {count} labeled patches. The limit is {limit}.</source>
<translation>“{layer}”有 {count} 个已标注图斑，上限为 {limit}。</translation>
</message>
<message>
<source>'{layer}' holds several rasters. Choose one of: {names}.</source>
<translation>“{layer}”包含多个栅格，请选择其一：{names}。</translation>
</message>
<message>
<source>'{layer}' is 0 along an edge. In a single-band image 0 is data; if it is fill, set it as the layer's nodata value.</source>
<translation>“{layer}”的边缘为 0。单波段影像中的 0 视为有效数据；若为填充值，请将其设为图层的无数据值。</translation>
</message>
<message>
<source>'{layer}' is a swath with geolocation arrays, not a grid. Warp it with Import a scene (hyperveg:importscene).</source>
<translation>“{layer}”是带地理定位数组的条带影像，不是规则格网。请先用“导入影像”（hyperveg:importscene）进行几何校正。</translation>
</message>
<message>
<source>'{layer}' is a web layer or is not read by GDAL. Export its pixel values to a GeoTIFF first.</source>
<translation>“{layer}”是网络图层或不由 GDAL 读取。请先将其像元值导出为 GeoTIFF。</translation>
</message>
<message>
<source>'{layer}' is not a classified raster: it has over {limit} values.</source>
<translation>“{layer}”不是分类栅格：其取值超过 {limit} 种。</translation>
</message>
<message>
<source>'{layer}' is not a classified raster: it holds {value:g}.</source>
<translation>“{layer}”不是分类栅格：其中含有 {value:g}。</translation>
</message>
<message>
<source>'{layer}' is not a raster. If it is a container, choose a subdataset.</source>
<translation>“{layer}”不是栅格。若为容器文件，请选择其中的子数据集。</translation>
</message>
<message>
<source>'{layer}' is placed by RPCs or control points, not on a grid. Warp it with Import a scene (hyperveg:importscene).</source>
<translation>“{layer}”由 RPC 或控制点定位，不是规则格网。请先用“导入影像”（hyperveg:importscene）进行几何校正。</translation>
</message>
<message>
<source>'{library}' or '{cube}' has no wavelengths, so their bands are matched by position.</source>
<translation>“{library}”或“{cube}”没有波长，因此按位置匹配波段。</translation>
</message>
<message>
<source>'{name}' has no CRS, so its coordinates are read as pixels.</source>
<translation>“{name}”没有 CRS，因此其坐标按像元坐标读取。</translation>
</message>
<message>
<source>'{name}' has no RadCal.raw tables, so its values stay counts.</source>
<translation>“{name}”没有 RadCal.raw 定标表，因此像元值仍为 DN 值。</translation>
</message>
<message>
<source>'{name}' has no header with the columns {x} and {y}. Set X_FIELD and Y_FIELD. Row {row} is: {cells}</source>
<translation>“{name}”没有包含 {x} 和 {y} 列的表头。请设置 X_FIELD 和 Y_FIELD。第 {row} 行为：{cells}</translation>
</message>
<message>
<source>'{name}' has no points, polygons or labeled pixels.</source>
<translation>“{name}”没有点、多边形或已标注的像元。</translation>
</message>
<message>
<source>'{name}' is XML, but not an ENVI ROI file.</source>
<translation>“{name}”是 XML，但不是 ENVI ROI 文件。</translation>
</message>
<message>
<source>'{name}' is in ENVI Classic's format. Open it in ENVI 5, and save it as .xml.</source>
<translation>“{name}”是 ENVI Classic 格式。请在 ENVI 5 中打开并另存为 .xml。</translation>
</message>
<message>
<source>'{name}' is incomplete; the disk may be full</source>
<translation>“{name}”不完整；磁盘可能已满</translation>
</message>
<message>
<source>'{name}' is not valid XML ({reason}). Check the file, and ENCODING.</source>
<translation>“{name}”不是有效的 XML（{reason}）。请检查文件和 ENCODING。</translation>
</message>
<message>
<source>'{path}' exists and may hold other layers, which would be lost. Choose a new file.</source>
<translation>“{path}”已存在，其中可能还有其他图层，覆盖会使其丢失。请选择新文件。</translation>
</message>
<message>
<source>'{path}' has no georeference: no map grid, RPC file (.rpb), geolocation arrays or GCPs.</source>
<translation>“{path}”没有地理参考：没有地图格网、RPC 文件（.rpb）、地理定位数组或地面控制点。</translation>
</message>
<message>
<source>'{path}' has {actual} rows and columns, but '{first_path}' has {expected}.</source>
<translation>“{path}”的行列数为 {actual}，而“{first_path}”为 {expected}。</translation>
</message>
<message>
<source>'{path}' is an ENVI header with {count} data files beside it. Choose the data file.</source>
<translation>“{path}”是 ENVI 头文件，旁边有 {count} 个数据文件。请直接选择数据文件。</translation>
</message>
<message>
<source>'{path}' is not a raster format that can be written. Use .tif.</source>
<translation>“{path}”不是可写入的栅格格式。请使用 .tif。</translation>
</message>
<message>
<source>'{path}' is not a vector format that can be written. Use one of: {extensions}.</source>
<translation>“{path}”不是可写入的矢量格式。请使用以下之一：{extensions}。</translation>
</message>
<message>
<source>'{path}' is not an {level} product, the only {sensor} level that can be imported.</source>
<translation>“{path}”不是 {level} 产品；{sensor} 只能导入该级别。</translation>
</message>
<message>
<source>'{path}' is part of a delivered {sensor} product. Run Import a scene (hyperveg:importscene) on it, and use the output.</source>
<translation>“{path}”属于 {sensor} 原始分发产品。请先对其运行“导入影像”（hyperveg:importscene），再使用输出结果。</translation>
</message>
<message>
<source>'{path}' may belong to any of {names}. Choose a file of one scene.</source>
<translation>“{path}”可能属于以下任意一景：{names}。请选择某一景的文件。</translation>
</message>
<message>
<source>'{path}' needs GDAL's {driver} driver, which is missing.</source>
<translation>“{path}”需要 GDAL 的 {driver} 驱动，但该驱动未安装。</translation>
</message>
<message>
<source>0 sets no limit. With a limit, a search that would take longer runs fewer iterations, so its result depends on the machine's speed and load.</source>
<translation>0 表示不限时。设置时限后，预计超时的搜索会减少迭代次数，因此结果取决于机器的速度和负载。</translation>
</message>
<message>
<source>0 uses every core. The result is the same with any number.</source>
<translation>0 表示使用全部核心。线程数不影响结果。</translation>
</message>
<message>
<source>1. Import imagery</source>
<translation>1. 导入影像</translation>
</message>
<message>
<source>2. Prepare samples</source>
<translation>2. 准备样本</translation>
</message>
<message>
<source>3. Map vegetation</source>
<translation>3. 植被制图</translation>
</message>
<message>
<source>4. Improve the map</source>
<translation>4. 改进地图</translation>
</message>
<message>
<source>5. Deliver and assess</source>
<translation>5. 交付与评价</translation>
</message>
<message>
<source>6. The paper's method</source>
<translation>6. 论文方法</translation>
</message>
<message>
<source>7. Features</source>
<translation>7. 特征</translation>
</message>
<message>
<source>A .hvmodel file.</source>
<translation>.hvmodel 文件。</translation>
</message>
<message>
<source>A CSV, XLSX, ODS, KML, KMZ, GPX or ENVI ROI XML file, a label raster, or a vector file.</source>
<translation>CSV、XLSX、ODS、KML、KMZ、GPX 或 ENVI ROI XML 文件，标签栅格，或矢量文件。</translation>
</message>
<message>
<source>A class is listed if its producer's or user's accuracy is under {limit:.0f} %.</source>
<translation>生产者精度或用户精度低于 {limit:.0f} % 的类别会列在此处。</translation>
</message>
<message>
<source>A cloud mask or quality layer at any resolution. A pixel that is partly masked is left out.</source>
<translation>任意分辨率的云掩膜或质量图层。部分被掩膜的像元也会排除。</translation>
</message>
<message>
<source>A cube, textures, or a stack of both.</source>
<translation>高光谱影像、纹理或二者的叠加。</translation>
</message>
<message>
<source>A graphical model that chains texture, stack, split, separability, classification and accuracy, as in Shuai et al. (2023).
It writes all 160 textures to a temporary file, which takes 640 MB for each million pixels. To change the model, open a copy from Plugins &gt; HyperVeg.</source>
<translation>图形化模型，按 Shuai 等（2023）的流程依次执行纹理提取、特征叠加、样本划分、可分性分析、分类和精度评价。
它会把全部 160 个纹理写入临时文件，每百万像元约占 640 MB。如需修改，请从“插件 &gt; HyperVeg”菜单打开副本。</translation>
</message>
<message>
<source>A hyperspectral cube, or any stack of bands.</source>
<translation>高光谱影像，或任意多波段叠加影像。</translation>
</message>
<message>
<source>A paired bootstrap over the validation polygons, with 95 % intervals. There is no correction for multiple comparisons: about 1 in 20 equal pairs tests as significant.</source>
<translation>对验证多边形进行配对自助抽样，给出 95 % 区间。未作多重比较校正：无差异的方法对中约有二十分之一会被判为显著。</translation>
</message>
<message>
<source>A polygon for each patch, with the fields class, code, hectares and confidence.</source>
<translation>每个图斑一个多边形，带有 class、code、hectares 和 confidence 字段。</translation>
</message>
<message>
<source>A random forest ({citation}) of {trees} trees classified the pixels from {count} features.</source>
<translation>由 {trees} 棵树组成的随机森林（{citation}）依据 {count} 个特征对像元进行分类。</translation>
</message>
<message>
<source>A raster file or a .vrt, which may link the product's files. A temporary one is a .vrt.</source>
<translation>栅格文件或 .vrt；.vrt 可能直接引用产品文件。临时输出为 .vrt。</translation>
</message>
<message>
<source>A raster file or a .vrt. A temporary one is a .vrt.</source>
<translation>栅格文件或 .vrt。临时输出为 .vrt。</translation>
</message>
<message>
<source>About {percent:g} % of each class's groups of samples were held out for scoring.</source>
<translation>每个类别约 {percent:g} % 的样本分组被留出用于评分。</translation>
</message>
<message>
<source>Accuracy</source>
<translation>精度</translation>
</message>
<message>
<source>Accuracy assessment</source>
<translation>精度评价</translation>
</message>
<message>
<source>Accuracy report</source>
<translation>精度评价报告</translation>
</message>
<message>
<source>Adaptation</source>
<translation>适配</translation>
</message>
<message>
<source>Add samples of {name} at more sites, far apart.</source>
<translation>在更多彼此远离的地点增加 {name} 的样本。</translation>
</message>
<message>
<source>Add training samples of {actual} where the map shows {mapped}.</source>
<translation>在分类图显示为 {mapped} 的位置增加 {actual} 的训练样本。</translation>
</message>
<message>
<source>After</source>
<translation>之后</translation>
</message>
<message>
<source>After Figure 2 of Shuai et al. (2023). Each point uses only the textures of that window or direction. The pairs in color are the weakest over all bands.</source>
<translation>参照 Shuai et al. (2023) 的图 2。每个点仅使用该窗口或该方向的纹理。彩色线为全部波段下可分性最弱的类别对。</translation>
</message>
<message>
<source>After Olofsson et al. (2014), with 95 % intervals. Valid only for a probability sample.</source>
<translation>依据 Olofsson 等（2014），给出 95 % 置信区间。仅对概率样本有效。</translation>
</message>
<message>
<source>After the file's scale and offset. By default, the image's 0.1 percentile.</source>
<translation>指应用文件的比例因子和偏移量之后的值。默认为影像的 0.1 百分位数。</translation>
</message>
<message>
<source>After the file's scale and offset. By default, the image's 99.9 percentile.</source>
<translation>指应用文件的比例因子和偏移量之后的值。默认为影像的 99.9 百分位数。</translation>
</message>
<message>
<source>All bands</source>
<translation>全部波段</translation>
</message>
<message>
<source>All bands together</source>
<translation>全部波段合计</translation>
</message>
<message>
<source>All directions</source>
<translation>所有方向</translation>
</message>
<message>
<source>All metrics are weighted by area, so they describe the map, not only the sample.</source>
<translation>所有指标均按面积加权，因此描述的是整幅分类图，而不只是样本。</translation>
</message>
<message>
<source>All {count:,} pixels of the reference '{reference}' trained INPUT '{layer}', so they cannot assess it. Use other samples, such as those of Design a validation sample, or quote the report of the run that made the map.</source>
<translation>参考数据“{reference}”的全部 {count:,} 个像元都参与了 INPUT“{layer}”的训练，因此不能用于评价。请使用其他样本（例如“设计验证样本”生成的样本），或引用制图时生成的报告。</translation>
</message>
<message>
<source>Allocation disagreement</source>
<translation>分配不一致</translation>
</message>
<message>
<source>An ENVI library with a CSV file of the same name, or a table of spectra with their wavelengths.</source>
<translation>ENVI 光谱库及其同名 CSV 文件，或带波长的光谱表格。</translation>
</message>
<message>
<source>An eigenvalue is the signal-to-noise ratio plus one, so a component near 1 is noise.</source>
<translation>特征值等于信噪比加一，因此特征值接近 1 的分量为噪声。</translation>
</message>
<message>
<source>Any file of the extracted product. The others are found beside it by their names.</source>
<translation>解压后产品中的任意文件。其余文件按名称在同一目录中查找。</translation>
</message>
<message>
<source>Apply a saved model</source>
<translation>应用已保存的模型</translation>
</message>
<message>
<source>Apply a saved model to many scenes</source>
<translation>将已保存的模型应用于多个场景</translation>
</message>
<message>
<source>Apply the provider's cloud mask</source>
<translation>应用数据提供方的云掩膜</translation>
</message>
<message>
<source>Area proportion</source>
<translation>面积比例</translation>
</message>
<message>
<source>Areas adjusted for map errors</source>
<translation>经分类误差校正的面积</translation>
</message>
<message>
<source>Areas by scene and class</source>
<translation>按场景和类别统计的面积</translation>
</message>
<message>
<source>Areas masked by {layers} were left out.</source>
<translation>被 {layers} 掩膜的区域未参与制图。</translation>
</message>
<message>
<source>Areas to leave out</source>
<translation>排除区域</translation>
</message>
<message>
<source>Array '{name}' of '{path}' has {actual} dimensions; expected {expected}.</source>
<translation>“{path}”的数组“{name}”有 {actual} 个维度；应为 {expected} 个。</translation>
</message>
<message>
<source>As ENVI's co-occurrence measures define them.</source>
<translation>定义与 ENVI 的灰度共生矩阵测度一致。</translation>
</message>
<message>
<source>Assessing by cross-validation</source>
<translation>正在通过交叉验证评估</translation>
</message>
<message>
<source>Assessing on the held-out polygons</source>
<translation>正在用留出多边形评价精度</translation>
</message>
<message>
<source>Assessing the map</source>
<translation>正在评价分类图</translation>
</message>
<message>
<source>At most this many are drawn, by polygon area. With over 12 classes, fewer are.</source>
<translation>按多边形面积最多抽取这么多像元。类别超过 12 个时抽取的更少。</translation>
</message>
<message>
<source>At most this many are drawn, spread evenly over the class's polygons.</source>
<translation>每类最多抽取的像元数，均匀分配到该类各多边形。</translation>
</message>
<message>
<source>Automatic</source>
<translation>自动</translation>
</message>
<message>
<source>Average the directions</source>
<translation>对各方向取平均</translation>
</message>
<message>
<source>Band</source>
<translation>波段</translation>
</message>
<message>
<source>Band numbers or wavelengths, such as: 1, 104-108, 1340-1460 nm. Bands on the file's bad-band list are always left out.</source>
<translation>波段号或波长，例如：1, 104-108, 1340-1460 nm。文件坏波段列表中的波段总会被排除。</translation>
</message>
<message>
<source>Band {band} of '{layer}' holds complex numbers.</source>
<translation>“{layer}”的第 {band} 波段为复数。</translation>
</message>
<message>
<source>Band {band} of the mosaic INPUT is at {expected:g} nm in '{first_path}', but at {actual:g} nm in '{path}'. Its scenes need the same bands.</source>
<translation>镶嵌影像 INPUT 的波段 {band} 在“{first_path}”中为 {expected:g} nm，在“{path}”中却为 {actual:g} nm。各景影像的波段必须相同。</translation>
</message>
<message>
<source>Bands that are constant in some classes only, which inflates the uncorrected distances: {count}.</source>
<translation>仅在部分类别中为常数的波段（会夸大未校正的距离）：{count} 个。</translation>
</message>
<message>
<source>Bands to leave out</source>
<translation>排除的波段</translation>
</message>
<message>
<source>Bands used</source>
<translation>使用的波段数</translation>
</message>
<message>
<source>Bands without a wavelength cannot be matched.</source>
<translation>没有波长的波段无法匹配。</translation>
</message>
<message>
<source>Bands {numbers}</source>
<translation>波段 {numbers}</translation>
</message>
<message>
<source>Bands {numbers} are on the bad-band list.</source>
<translation>波段 {numbers} 已列入坏波段列表。</translation>
</message>
<message>
<source>Bands {numbers} of '{cube}' are left out: not every spectrum of '{library}' has a value there.</source>
<translation>“{cube}”的波段 {numbers} 未使用：“{library}”中并非每条光谱在该处都有值。</translation>
</message>
<message>
<source>Bands {numbers} of '{layer}' are left out ({reason}): {names}.</source>
<translation>已排除“{layer}”的波段 {numbers}（{reason}）：{names}。</translation>
</message>
<message>
<source>Bands {numbers} of '{layer}' are nodata where other bands have data. The model requires them, so those pixels are nodata in the map.</source>
<translation>“{layer}”的波段 {numbers} 在其他波段有数据处为无数据。模型需要这些波段，因此这些像元在分类图中为无数据。</translation>
</message>
<message>
<source>Baseline</source>
<translation>基准</translation>
</message>
<message>
<source>Before</source>
<translation>之前</translation>
</message>
<message>
<source>Best band group for each pair</source>
<translation>各类别对的最佳波段组</translation>
</message>
<message>
<source>Best method, {name}: {verdict}</source>
<translation>最佳方法 {name}：{verdict}</translation>
</message>
<message>
<source>Best score so far (%)</source>
<translation>当前最优得分（%）</translation>
</message>
<message>
<source>Bhattacharyya</source>
<translation>巴氏距离</translation>
</message>
<message>
<source>Bias</source>
<translation>偏差</translation>
</message>
<message>
<source>By class</source>
<translation>各类别精度</translation>
</message>
<message>
<source>By default the file's own, or EPSG:4326 for columns named longitude and latitude.</source>
<translation>默认使用文件自身的 CRS；列名为经度和纬度时使用 EPSG:4326。</translation>
</message>
<message>
<source>By default, it is found in the table's header.</source>
<translation>默认从表头中查找。</translation>
</message>
<message>
<source>By default, textures are grouped by window and by direction, and other bands are taken together.</source>
<translation>默认情况下，纹理按窗口和方向分组，其他波段合为一组。</translation>
</message>
<message>
<source>By its own minimum and maximum. A forest does not need this.</source>
<translation>按各波段自身的最小值和最大值缩放。随机森林不需要此步骤。</translation>
</message>
<message>
<source>CLASS_FIELD '{field}' is the primary key of layer '{layer}', so each feature would be a class. Choose the field that holds the classes.</source>
<translation>CLASS_FIELD“{field}”是图层“{layer}”的主键，每个要素都会成为一个类别。请选择存放类别的字段。</translation>
</message>
<message>
<source>CLASS_FIELD '{field}' of layer '{layer}' has {distinct} distinct numbers in {count} features, like an id or a measurement. Choose the field that holds the classes. If these are class codes, copy them to a text field.</source>
<translation>图层“{layer}”的 CLASS_FIELD“{field}”在 {count} 个要素中有 {distinct} 个不同的数值，像是编号或测量值。请选择存放类别的字段。如果这些确为类别代码，请将其复制到文本字段。</translation>
</message>
<message>
<source>CLASS_FIELD '{name}' is empty or names a field of OUTPUT.</source>
<translation>CLASS_FIELD“{name}”为空，或与 OUTPUT 的字段重名。</translation>
</message>
<message>
<source>CLASS_FIELD is required with REFERENCE.</source>
<translation>提供 REFERENCE 时必须指定 CLASS_FIELD。</translation>
</message>
<message>
<source>CLASS_FIELD is {value} in feature {id} of layer '{layer}'. Use integers or text.</source>
<translation>图层“{layer}”中要素 {id} 的 CLASS_FIELD 为 {value}。请使用整数或文本。</translation>
</message>
<message>
<source>CLASS_FIELD of layer '{layer}' has {count} distinct values; the limit is {limit} classes.</source>
<translation>图层“{layer}”的 CLASS_FIELD 有 {count} 个不同值；上限为 {limit} 个类别。</translation>
</message>
<message>
<source>CONFIDENCE '{layer}' does not overlap '{image}'.</source>
<translation>CONFIDENCE“{layer}”与“{image}”不重叠。</translation>
</message>
<message>
<source>CONFIDENCE '{layer}' has {count} bands; expected 1.</source>
<translation>CONFIDENCE“{layer}”有 {count} 个波段，应为 1 个。</translation>
</message>
<message>
<source>COUNT is {count}, but only {actual} pixels are far enough from TRAINING and one another.</source>
<translation>COUNT 为 {count}，但只有 {actual} 个像元与 TRAINING 及彼此之间相距足够远。</translation>
</message>
<message>
<source>CRS '{value}' is not a known CRS.</source>
<translation>CRS“{value}”不是已知的坐标参照系。</translation>
</message>
<message>
<source>CRS is required, since the coordinates of '{name}' are not named longitude and latitude.</source>
<translation>“{name}”的坐标列名不是经度和纬度，因此必须设置 CRS。</translation>
</message>
<message>
<source>CRS of the coordinates</source>
<translation>坐标的 CRS</translation>
</message>
<message>
<source>Canceled. No output was written.</source>
<translation>已取消，未写入任何输出。</translation>
</message>
<message>
<source>Canceled. The finished maps are kept, and a rerun skips them.</source>
<translation>已取消。已完成的地图会保留，重新运行时将跳过。</translation>
</message>
<message>
<source>Candidate model</source>
<translation>候选模型</translation>
</message>
<message>
<source>Candidate models</source>
<translation>候选模型</translation>
</message>
<message>
<source>Candidate models by cross-validation over the training polygons</source>
<translation>候选模型在训练多边形上的交叉验证结果</translation>
</message>
<message>
<source>Check the labels of {name} and {other}. If they are correct, merge the two classes, or add an image that separates them.</source>
<translation>请检查 {name} 和 {other} 的标签。若标签正确，可合并这两个类别，或增加能区分它们的影像。</translation>
</message>
<message>
<source>Check the row, and CRS.</source>
<translation>请检查该行和 CRS。</translation>
</message>
<message>
<source>Checking the scenes</source>
<translation>正在检查场景</translation>
</message>
<message>
<source>Choices: {choices}.</source>
<translation>选项：{choices}。</translation>
</message>
<message>
<source>Class</source>
<translation>类别</translation>
</message>
<message>
<source>Class codes, with their names and colors.</source>
<translation>类别代码，附带名称和颜色。</translation>
</message>
<message>
<source>Class column of the library</source>
<translation>光谱库的类别列</translation>
</message>
<message>
<source>Class field</source>
<translation>类别字段</translation>
</message>
<message>
<source>Class probabilities</source>
<translation>类别概率</translation>
</message>
<message>
<source>Class separability</source>
<translation>类别可分性</translation>
</message>
<message>
<source>Class spectra</source>
<translation>各类别光谱</translation>
</message>
<message>
<source>Class spectra: mean and standard deviation</source>
<translation>各类别光谱：均值与标准差</translation>
</message>
<message>
<source>Class {names} of layer '{layer}' has no usable pixel: its samples are off the image, on nodata, masked, or under another class. Correct them, or filter the class out.</source>
<translation>图层“{layer}”的类别 {names} 没有可用像元：其样本位于影像之外、无数据区、掩膜内或与其他类别重叠。请修正样本，或过滤掉该类别。</translation>
</message>
<message>
<source>Classes mapped from '{image}'</source>
<translation>由“{image}”得到的类别分布</translation>
</message>
<message>
<source>Classes matched by code</source>
<translation>按代码匹配的类别</translation>
</message>
<message>
<source>Classes matched by name</source>
<translation>按名称匹配的类别</translation>
</message>
<message>
<source>Classes of '{layer}' dropped for having no usable pixel: {names} (feature ids {ids}). Their samples are off the image, on nodata, masked, or under another class.</source>
<translation>“{layer}”中因没有可用像元而舍弃的类别：{names}（要素 ID：{ids}）。其样本位于影像之外、无数据区或掩膜内，或与其他类别重叠。</translation>
</message>
<message>
<source>Classes with too few polygons to make folds: {count}. Their polygons were cut into spatial blocks, so their cross-validation scores are optimistic.</source>
<translation>多边形过少而无法分折的类别数：{count}。其多边形已被切分为空间块，因此交叉验证得分偏乐观。</translation>
</message>
<message>
<source>Classes, from the field '{field}'</source>
<translation>类别（来自字段“{field}”）</translation>
</message>
<message>
<source>Classification report</source>
<translation>分类报告</translation>
</message>
<message>
<source>Classified raster</source>
<translation>分类栅格</translation>
</message>
<message>
<source>Classify with feature search (Optimizer-RF)</source>
<translation>特征优选分类（Optimizer-RF）</translation>
</message>
<message>
<source>Coarsest input</source>
<translation>最粗分辨率的输入</translation>
</message>
<message>
<source>Code</source>
<translation>代码</translation>
</message>
<message>
<source>Code in the map</source>
<translation>分类图中的代码</translation>
</message>
<message>
<source>Compare methods</source>
<translation>方法比较</translation>
</message>
<message>
<source>Compares a forest on the spectra, a forest on spectra and texture, and each chosen optimizer, all on one split and one sample.
The report has a table of the methods, their maps side by side, and whether each difference is significant.</source>
<translation>在同一样本划分和同一批像元上，比较基于光谱的随机森林、基于光谱与纹理的随机森林以及所选的各优化算法。
报告包含方法对比表、并排的分类图，以及各项差异是否显著。</translation>
</message>
<message>
<source>Compares any classified raster with reference polygons, points or a reference raster: confusion matrix, accuracies with intervals, and mapped areas.
Text labels are matched to the map's class names, and numbers to its codes. A HyperVeg map is scored only on pixels that it was not trained on. Points from Design a validation sample give the accuracy and areas of the whole map.</source>
<translation>将任意分类栅格与参考多边形、点或参考栅格进行比较：混淆矩阵、带区间的精度以及制图面积。
文本标签按分类图的类别名称匹配，数字按其编码匹配。HyperVeg 的分类图只在未参与训练的像元上计分。“设计验证样本”生成的点可给出整幅图的精度和面积。</translation>
</message>
<message>
<source>Comparing methods requires validation samples, but VALIDATION is not set and VALIDATION_SHARE = {value:g} holds out none.</source>
<translation>比较方法需要验证样本，但未设置 VALIDATION，且 VALIDATION_SHARE = {value:g} 未留出任何样本。</translation>
</message>
<message>
<source>Comparing the scene with the model</source>
<translation>正在比较影像与模型</translation>
</message>
<message>
<source>Comparison of methods</source>
<translation>方法比较</translation>
</message>
<message>
<source>Comparison with the training scene</source>
<translation>与训练影像的比较</translation>
</message>
<message>
<source>Compiled</source>
<translation>编译引擎</translation>
</message>
<message>
<source>Component</source>
<translation>分量</translation>
</message>
<message>
<source>Components</source>
<translation>分量</translation>
</message>
<message>
<source>Computes gray-level co-occurrence textures of one band. The defaults give 160 bands: 8 measures in 5 windows and 4 directions.
The mapping algorithms compute the textures they need by themselves, so this step is only for looking at them or using them elsewhere.</source>
<translation>计算单个波段的灰度共生矩阵纹理。默认得到 160 个波段：8 个测度、5 个窗口、4 个方向。
制图算法会自行计算所需纹理，因此仅在需要查看纹理或用于其他用途时才需要此步骤。</translation>
</message>
<message>
<source>Computing textures</source>
<translation>正在计算纹理</translation>
</message>
<message>
<source>Confidence</source>
<translation>置信度</translation>
</message>
<message>
<source>Confidence raster</source>
<translation>置信度栅格</translation>
</message>
<message>
<source>Confusion matrix</source>
<translation>混淆矩阵</translation>
</message>
<message>
<source>Confusion matrix weighted by area</source>
<translation>按面积加权的混淆矩阵</translation>
</message>
<message>
<source>Contrast</source>
<translation>对比度</translation>
</message>
<message>
<source>Converts the image to the units of the training scene, after its own scale factor.</source>
<translation>在应用影像自身的比例因子之后，将其换算为训练影像的单位。</translation>
</message>
<message>
<source>Converts the target margin to a number of points. 50 needs the most.</source>
<translation>用于将目标误差限换算为点数。50 所需的点最多。</translation>
</message>
<message>
<source>Converts them to the image's units. If not set, a power of ten is inferred from the spectra.</source>
<translation>将其换算为影像的单位。未设置时，根据光谱推断一个 10 的幂。</translation>
</message>
<message>
<source>Correct or delete the row.</source>
<translation>请更正或删除该行。</translation>
</message>
<message>
<source>Corrected J-M</source>
<translation>校正 J-M 距离</translation>
</message>
<message>
<source>Corrected J-M, with the uncorrected value in small print. Darker is better separated.</source>
<translation>校正后的 J-M，小字为未校正值。颜色越深，可分性越好。</translation>
</message>
<message>
<source>Correlation</source>
<translation>相关性</translation>
</message>
<message>
<source>Count</source>
<translation>数量</translation>
</message>
<message>
<source>Count each pair in both orders, as Haralick did. ENVI does not.</source>
<translation>按 Haralick 的做法，每个像元对正反各计一次。ENVI 不这样做。</translation>
</message>
<message>
<source>Counting the map</source>
<translation>正在统计分类图</translation>
</message>
<message>
<source>Cover fields</source>
<translation>覆盖度字段</translation>
</message>
<message>
<source>Cover of the synthetic mixture (%)</source>
<translation>合成混合光谱的覆盖度（%）</translation>
</message>
<message>
<source>Cross-validating {count} candidate models</source>
<translation>正在交叉验证 {count} 个候选模型</translation>
</message>
<message>
<source>Cross-validation</source>
<translation>交叉验证</translation>
</message>
<message>
<source>Cross-validation covers {count} of {total} classes. The others have one training polygon each.</source>
<translation>交叉验证涵盖 {total} 个类别中的 {count} 个，其余类别各只有一个训练多边形。</translation>
</message>
<message>
<source>Cross-validation stays inside the training polygons. The validation set is the paper's protocol: it makes the reported accuracy an optimistic search score.</source>
<translation>交叉验证只使用训练多边形。验证集是论文的做法，会使报告的精度成为偏乐观的搜索得分。</translation>
</message>
<message>
<source>Cumulative signal</source>
<translation>累计信号</translation>
</message>
<message>
<source>DEM '{layer}' covers about {percent:.0f} % of the scene. The rest is warped at a height of {height:g} m.</source>
<translation>DEM“{layer}”约覆盖该景的 {percent:.0f} %。其余部分按 {height:g} m 的高程校正。</translation>
</message>
<message>
<source>DEM '{layer}' does not cover '{path}'.</source>
<translation>DEM“{layer}”未覆盖“{path}”。</translation>
</message>
<message>
<source>DEM '{layer}' has no CRS.</source>
<translation>DEM“{layer}”没有坐标参考系。</translation>
</message>
<message>
<source>DEM '{layer}' is not used: the product has no RPCs.</source>
<translation>未使用 DEM“{layer}”：该产品没有 RPC。</translation>
</message>
<message>
<source>Decoded pixels cannot be written to the temporary directory '{path}' ({reason}).</source>
<translation>无法将解码后的像元写入临时目录“{path}”（{reason}）。</translation>
</message>
<message>
<source>Default</source>
<translation>默认值</translation>
</message>
<message>
<source>Design a validation sample</source>
<translation>设计验证样本</translation>
</message>
<message>
<source>Differences in overall accuracy</source>
<translation>总体分类精度的差异</translation>
</message>
<message>
<source>Direction</source>
<translation>方向</translation>
</message>
<message>
<source>Direction (°)</source>
<translation>方向（°）</translation>
</message>
<message>
<source>Directory of scenes</source>
<translation>场景目录</translation>
</message>
<message>
<source>Dissimilarity</source>
<translation>相异性</translation>
</message>
<message>
<source>Dissimilarity from the training spectra</source>
<translation>与训练光谱的相异度</translation>
</message>
<message>
<source>Do not rely on these classes: {names}.</source>
<translation>以下类别不可靠：{names}。</translation>
</message>
<message>
<source>Drawing the sample</source>
<translation>正在抽样</translation>
</message>
<message>
<source>Draws random pixels within each class of a map, as shuffled points with an empty class field.
Label them with the map hidden, then give them to Accuracy assessment, which recognizes the design and estimates the accuracy and class areas of the whole map, or of a revised one.</source>
<translation>在分类图的每个类别内随机抽取像元，生成顺序打乱、类别字段为空的点。
请隐藏分类图后标注这些点，再交给“精度评价”，它会识别抽样设计，并估计整幅分类图或其修订版的精度和各类面积。</translation>
</message>
<message>
<source>Drew {count:,} points, for an expected margin of {margin:.1f} percentage points. Label them in order, with the map hidden, then run Accuracy assessment.</source>
<translation>已抽取 {count:,} 个点，预期误差限为 {margin:.1f} 个百分点。请隐藏分类图并按顺序标注，然后运行“精度评价”。</translation>
</message>
<message>
<source>ENCODING '{value}' is not a known encoding.</source>
<translation>ENCODING“{value}”不是已知的编码。</translation>
</message>
<message>
<source>ENGINE 'compiled' requires Numba. Install the package 'numba' into the Python that QGIS uses, or set ENGINE to 'automatic' or 'scikit-learn'.</source>
<translation>ENGINE 'compiled' 需要 Numba。请在 QGIS 使用的 Python 中安装 'numba' 包，或将 ENGINE 设为 'automatic' 或 'scikit-learn'。</translation>
</message>
<message>
<source>EPSG:{code} is not a known CRS.</source>
<translation>EPSG:{code} 不是已知的坐标参考系。</translation>
</message>
<message>
<source>EXCLUDE_BANDS contains '{item}', but '{layer}' has no wavelengths. Use band numbers.</source>
<translation>EXCLUDE_BANDS 包含“{item}”，但“{layer}”没有波长信息。请使用波段号。</translation>
</message>
<message>
<source>EXCLUDE_BANDS contains '{item}'; expected a band number or a range such as 104-108 or 1340-1460 nm.</source>
<translation>EXCLUDE_BANDS 包含“{item}”；应为波段号或范围（如 104-108 或 1340-1460 nm）。</translation>
</message>
<message>
<source>EXTENT {bounds} does not overlap '{layer}'.</source>
<translation>EXTENT {bounds} 与“{layer}”不重叠。</translation>
</message>
<message>
<source>Each band's metadata holds its eigenvalue.</source>
<translation>各波段的元数据中记有其特征值。</translation>
</message>
<message>
<source>Each sample was scored once, in {count} folds, by a model trained without its group. The map comes from the same procedure on all samples.</source>
<translation>采用 {count} 折交叉验证，每个样本由未使用其所在分组训练的模型评分一次。地图由相同流程在全部样本上得到。</translation>
</message>
<message>
<source>Each stratum requires at least 2 labeled points that did not train the map. REFERENCE has fewer in {count} of {total} strata. Label more points.</source>
<translation>每层至少需要 2 个已标注且未参与训练的点。REFERENCE 的 {total} 个层中有 {count} 个不足。请标注更多的点。</translation>
</message>
<message>
<source>Easting and northing are swapped: X_FIELD must be the easting.</source>
<translation>东坐标和北坐标颠倒了：X_FIELD 必须是东坐标。</translation>
</message>
<message>
<source>Eigenvalue</source>
<translation>特征值</translation>
</message>
<message>
<source>Eigenvalues</source>
<translation>特征值</translation>
</message>
<message>
<source>Elevation model</source>
<translation>高程模型</translation>
</message>
<message>
<source>Encoding of the library's table</source>
<translation>光谱库表格的编码</translation>
</message>
<message>
<source>Ensemble</source>
<translation>集成模型</translation>
</message>
<message>
<source>Entropy</source>
<translation>熵</translation>
</message>
<message>
<source>Error of a constant</source>
<translation>常数的误差</translation>
</message>
<message>
<source>Error of cover</source>
<translation>覆盖度误差</translation>
</message>
<message>
<source>Error on held-out groups</source>
<translation>留出分组上的误差</translation>
</message>
<message>
<source>Error rate</source>
<translation>错误率</translation>
</message>
<message>
<source>Error score</source>
<translation>错误评分</translation>
</message>
<message>
<source>Errors</source>
<translation>错误</translation>
</message>
<message>
<source>Estimated fractions of the map's area. The metrics are computed from this matrix.</source>
<translation>各项占分类图面积比例的估计值。各指标由此矩阵计算。</translation>
</message>
<message>
<source>Evaluations</source>
<translation>评估次数</translation>
</message>
<message>
<source>Every pair</source>
<translation>所有类别对</translation>
</message>
<message>
<source>Every scene failed. The first is '{name}': {reason}</source>
<translation>所有场景均失败。第一个是“{name}”：{reason}</translation>
</message>
<message>
<source>Exactly one of REFERENCE and REFERENCE_RASTER is required.</source>
<translation>必须且只能提供 REFERENCE 和 REFERENCE_RASTER 中的一个。</translation>
</message>
<message>
<source>Excluded from the assessment</source>
<translation>未纳入精度评价</translation>
</message>
<message>
<source>Expected accuracy (%)</source>
<translation>预期精度（%）</translation>
</message>
<message>
<source>Extent</source>
<translation>范围</translation>
</message>
<message>
<source>Extra layers</source>
<translation>附加图层</translation>
</message>
<message>
<source>F1</source>
<translation>F1 分数</translation>
</message>
<message>
<source>F1 is their harmonic mean. A group is a set of samples that counts as one independent observation.</source>
<translation>F1 是两者的调和平均数。分组是计为一个独立观测的一组样本。</translation>
</message>
<message>
<source>FITNESS 'validation set' requires VALIDATION, or a VALIDATION_SHARE above 0.</source>
<translation>FITNESS 为“验证集”时，需要 VALIDATION，或大于 0 的 VALIDATION_SHARE。</translation>
</message>
<message>
<source>FRACTION_FIELDS '{field}' is '{value}' in feature {id} of '{layer}'; expected a cover from 0 to 1, or from 0 to 100.</source>
<translation>“{layer}”的要素 {id} 中，FRACTION_FIELDS“{field}”为“{value}”；应为 0 到 1 或 0 到 100 的覆盖度。</translation>
</message>
<message>
<source>FRACTION_FIELDS are read as percentages.</source>
<translation>FRACTION_FIELDS 按百分比读取。</translation>
</message>
<message>
<source>FRACTION_FIELDS {fields} give a cover of {percent:.0f} % in feature {id} of '{layer}'. Cover as seen from above is at most 1, or 100 %.</source>
<translation>“{layer}”的要素 {id} 中，FRACTION_FIELDS {fields} 的覆盖度为 {percent:.0f} %。俯视覆盖度最大为 1，即 100 %。</translation>
</message>
<message>
<source>Factor on the library's values</source>
<translation>光谱库数值的系数</translation>
</message>
<message>
<source>Failed scenes</source>
<translation>失败的场景数</translation>
</message>
<message>
<source>Feature</source>
<translation>特征</translation>
</message>
<message>
<source>Feature id</source>
<translation>要素 ID</translation>
</message>
<message>
<source>Feature importance</source>
<translation>特征重要性</translation>
</message>
<message>
<source>Feature search</source>
<translation>特征优选</translation>
</message>
<message>
<source>Feature sets scored</source>
<translation>已评价的特征子集数</translation>
</message>
<message>
<source>Feature stack</source>
<translation>特征叠加影像</translation>
</message>
<message>
<source>Feature {id} of REFERENCE '{layer}' has no valid stratum and weight, so it is not part of the random sample. Delete it.</source>
<translation>REFERENCE“{layer}”的要素 {id} 没有有效的层和权重，因此不属于随机样本。请将其删除。</translation>
</message>
<message>
<source>Feature {id} of layer '{layer}' has a coordinate that is not a number.</source>
<translation>图层“{layer}”中要素 {id} 的坐标不是有效数值。</translation>
</message>
<message>
<source>Feature {id} of layer '{layer}' is a line. Use polygons or points.</source>
<translation>图层“{layer}”中的要素 {id} 是线。请使用多边形或点。</translation>
</message>
<message>
<source>Features by importance</source>
<translation>特征重要性排序</translation>
</message>
<message>
<source>Features excluded as constant over the training pixels: {names}.</source>
<translation>以下特征在训练像元上为常数，已排除：{names}。</translation>
</message>
<message>
<source>Features of '{layer}' skipped for having no class or no geometry: {count} (feature ids {ids}).</source>
<translation>“{layer}”中因缺少类别或几何而跳过的要素数：{count}（要素 ID：{ids}）。</translation>
</message>
<message>
<source>Features skipped for being lines or having no geometry: {count} (numbers {ids}).</source>
<translation>因是线或没有几何而跳过的要素：{count} 个（序号 {ids}）。</translation>
</message>
<message>
<source>Features used</source>
<translation>使用的特征数</translation>
</message>
<message>
<source>Features without a class or a geometry</source>
<translation>缺少类别或几何的要素</translation>
</message>
<message>
<source>Fewest pixels</source>
<translation>最少像元数</translation>
</message>
<message>
<source>Field data</source>
<translation>野外数据</translation>
</message>
<message>
<source>Fill in the field class, and keep the hidden fields. A GeoPackage also stores the drop-down.</source>
<translation>请填写 class 字段，并保留隐藏字段。GeoPackage 还会保存下拉列表。</translation>
</message>
<message>
<source>Fine map, counted per pixel</source>
<translation>按像元统计的高分辨率分类图</translation>
</message>
<message>
<source>Finer image</source>
<translation>高分辨率影像</translation>
</message>
<message>
<source>Finer image for texture</source>
<translation>用于纹理的高分辨率影像</translation>
</message>
<message>
<source>Finest input</source>
<translation>最细分辨率的输入</translation>
</message>
<message>
<source>Fitting the MNF transform</source>
<translation>正在拟合 MNF 变换</translation>
</message>
<message>
<source>Following {citation}, the {optimizer} optimizer selected {count} of {total} features, with a population of {population} in {iterations} iterations.</source>
<translation>参照 {citation}，{optimizer} 优化算法从 {total} 个特征中选出 {count} 个，种群规模为 {population}，迭代 {iterations} 次。</translation>
</message>
<message>
<source>For a shorter search, cancel and lower ITERATIONS, or set TIME_LIMIT.</source>
<translation>如需缩短搜索，请取消并降低 ITERATIONS，或设置 TIME_LIMIT。</translation>
</message>
<message>
<source>For validation, neighboring samples of a class were grouped by distance (after {citation}).</source>
<translation>验证时，同一类别的相邻样本按距离分组（参照 {citation}）。</translation>
</message>
<message>
<source>Found by</source>
<translation>发现方式</translation>
</message>
<message>
<source>FractionScene takes training or plots, not both.</source>
<translation>FractionScene 只能使用 training 或 plots 之一。</translation>
</message>
<message>
<source>FractionScene.plots must hold the same features for each class.</source>
<translation>FractionScene.plots 中各类别必须包含相同的要素。</translation>
</message>
<message>
<source>Fractional cover</source>
<translation>覆盖度</translation>
</message>
<message>
<source>Fractional cover has no probability, confidence or dissimilarity raster, so none is written.</source>
<translation>覆盖度没有概率、置信度或相异度栅格，因此不写出这些栅格。</translation>
</message>
<message>
<source>GA: genetic algorithm. PSO: particle swarm. GNDO: generalized normal distribution. ASO: atom search. MPA: marine predators, the paper's best.</source>
<translation>GA：遗传算法。PSO：粒子群优化。GNDO：广义正态分布优化。ASO：原子搜索优化。MPA：海洋捕食者算法，论文中效果最好。</translation>
</message>
<message>
<source>GDAL creation options</source>
<translation>GDAL 创建选项</translation>
</message>
<message>
<source>GLCM texture</source>
<translation>灰度共生矩阵纹理</translation>
</message>
<message>
<source>GLCM textures</source>
<translation>GLCM 纹理</translation>
</message>
<message>
<source>GROUP_BY '{value}' requires texture bands, but INPUT '{layer}' has none.</source>
<translation>GROUP_BY“{value}”需要纹理波段，但 INPUT“{layer}”中没有纹理波段。</translation>
</message>
<message>
<source>Gain (points)</source>
<translation>提高（百分点）</translation>
</message>
<message>
<source>Generalize a map</source>
<translation>分类图制图综合</translation>
</message>
<message>
<source>Generalized map</source>
<translation>综合后的分类图</translation>
</message>
<message>
<source>Generates a synthetic dryland site to try the other algorithms on: a 160-band 30 m cube, a 2.5 m panchromatic band, and polygons of seven classes.
It shows no real place, and accuracies on it say nothing about real imagery.</source>
<translation>生成一个合成的干旱区场景，用于试用其他算法：160 波段的 30 m 高光谱影像、2.5 m 全色波段和七个类别的多边形。
它不对应任何真实地点，其精度不能说明真实影像上的表现。</translation>
</message>
<message>
<source>Generating the synthetic scene</source>
<translation>正在生成合成场景</translation>
</message>
<message>
<source>Gets mosaic.vrt, areas.csv, scenes.csv and the directory maps.</source>
<translation>用于存放 mosaic.vrt、areas.csv、scenes.csv 和 maps 目录。</translation>
</message>
<message>
<source>Gets one map for each method.</source>
<translation>每种方法的分类图各存一幅。</translation>
</message>
<message>
<source>Give TRAINING with CLASS_FIELD or FRACTION_FIELDS, or LIBRARY with LIBRARY_FIELD.</source>
<translation>请提供 TRAINING 及 CLASS_FIELD 或 FRACTION_FIELDS，或提供 LIBRARY 及 LIBRARY_FIELD。</translation>
</message>
<message>
<source>Gray levels</source>
<translation>灰度级数</translation>
</message>
<message>
<source>Gray-level co-occurrence textures ({citation}) of band {band} of '{image}' were computed in windows of {windows} pixels, with {levels} gray levels.</source>
<translation>对“{image}”的第 {band} 波段计算了灰度共生矩阵纹理（{citation}），窗口大小为 {windows} 像元，灰度级为 {levels}。</translation>
</message>
<message>
<source>Group bands by</source>
<translation>波段分组方式</translation>
</message>
<message>
<source>Group field</source>
<translation>分组字段</translation>
</message>
<message>
<source>Group values in both the training and the validation layer: {count}. If they mean the same sites, the accuracy is that within known sites.</source>
<translation>同时出现在训练图层和验证图层中的分组值个数：{count}。若它们指同一样地，则所得精度只是已知样地内的精度。</translation>
</message>
<message>
<source>Groups of bands</source>
<translation>波段分组</translation>
</message>
<message>
<source>Groups of different sizes are not comparable, so compare windows with windows.</source>
<translation>波段数不同的分组不可比，请只在同类分组之间比较，如窗口与窗口。</translation>
</message>
<message>
<source>Half the width of the 95 % interval of overall accuracy. Without either value, it is 5.</source>
<translation>总体精度 95 % 区间宽度的一半。两个值都未设置时为 5。</translation>
</message>
<message>
<source>Has no effect: this algorithm trains no forest.</source>
<translation>不起作用：此算法不训练随机森林。</translation>
</message>
<message>
<source>Hectares</source>
<translation>公顷</translation>
</message>
<message>
<source>Hectares before and after generalizing</source>
<translation>制图综合前后的公顷数</translation>
</message>
<message>
<source>Heights in meters, for products with RPCs. Without it, the terrain is taken to be flat.</source>
<translation>以米为单位的高程，用于带 RPC 的产品。不提供时按平坦地形处理。</translation>
</message>
<message>
<source>Holds each sample's class, as text or a whole number.</source>
<translation>存放每个样本的类别，可为文本或整数。</translation>
</message>
<message>
<source>Homogeneity</source>
<translation>同质性</translation>
</message>
<message>
<source>How many feature sets the optimizer moves at once.</source>
<translation>优化算法同时搜索的特征子集个数。</translation>
</message>
<message>
<source>How many pixels apart the two pixels of a pair are.</source>
<translation>像元对中两个像元相隔的像元数。</translation>
</message>
<message>
<source>How many times the population moves.</source>
<translation>种群更新的次数。</translation>
</message>
<message>
<source>How many to write, at most one for each band.</source>
<translation>要写出的分量个数，不超过波段数。</translation>
</message>
<message>
<source>How well each range identifies a class by itself</source>
<translation>各波长范围单独识别各类别的能力</translation>
</message>
<message>
<source>HyperVeg needs the Python package {package}, which cannot be used ({reason}). Install it into the Python that QGIS uses, then restart QGIS. On Windows, in the OSGeo4W Shell: {command}</source>
<translation>HyperVeg 需要 Python 包 {package}，但该包无法使用（{reason}）。请将其安装到 QGIS 所用的 Python 中，然后重启 QGIS。在 Windows 上，请在 OSGeo4W Shell 中运行：{command}</translation>
</message>
<message>
<source>HyperVeg {version} compared '{image}' with '{layer}' at {count:,} pixels.</source>
<translation>使用 HyperVeg {version}，在 {count:,} 个像元上比较了“{image}”与“{layer}”。</translation>
</message>
<message>
<source>HyperVeg {version} mapped the cover of {class_count} classes from {band_count} bands of '{image}', by kernel ridge regression with random seed {seed}.</source>
<translation>HyperVeg {version} 利用“{image}”的 {band_count} 个波段，以核岭回归制作了 {class_count} 个类别的覆盖度图，随机种子为 {seed}。</translation>
</message>
<message>
<source>HyperVeg {version} mapped {class_count} classes from {band_count} bands of '{image}'.</source>
<translation>使用 HyperVeg {version}，由“{image}”的 {band_count} 个波段对 {class_count} 个类别进行制图。</translation>
</message>
<message>
<source>INPUT '{layer}' has no CRS, so its hectares are unknown.</source>
<translation>INPUT“{layer}”没有 CRS，因此无法得知其公顷数。</translation>
</message>
<message>
<source>INPUT '{layer}' has no valid pixel {distance} or more pixels away from TRAINING.</source>
<translation>INPUT“{layer}”中没有距 TRAINING {distance} 个像元及以上的有效像元。</translation>
</message>
<message>
<source>INPUT '{layer}' has only nodata pixels.</source>
<translation>INPUT“{layer}”只有无数据像元。</translation>
</message>
<message>
<source>INPUT '{layer}' shows only cloud or water, so its units are not checked.</source>
<translation>INPUT“{layer}”中只有云或水体，因此未检查其单位。</translation>
</message>
<message>
<source>INPUT '{path}' is an archive. Extract it, and choose a file in it.</source>
<translation>INPUT“{path}”是压缩包。请先解压，再选择其中的文件。</translation>
</message>
<message>
<source>INPUT '{path}' is not a file.</source>
<translation>INPUT“{path}”不是文件。</translation>
</message>
<message>
<source>INPUT has the same values at every training pixel.</source>
<translation>INPUT 在所有训练像元上的值都相同。</translation>
</message>
<message>
<source>INPUT's values are about {factor:.2g} times those of LIBRARY '{layer}', which is no power of ten. Set LIBRARY_SCALE to the factor between their units.</source>
<translation>INPUT 的值约为 LIBRARY“{layer}”的 {factor:.2g} 倍，不是 10 的幂。请将 LIBRARY_SCALE 设为两者单位之间的系数。</translation>
</message>
<message>
<source>INPUT_DIRECTORY '{path}' has no scene that matches INPUT '{pattern}'.</source>
<translation>INPUT_DIRECTORY“{path}”中没有与 INPUT“{pattern}”匹配的场景。</translation>
</message>
<message>
<source>INPUT_DIRECTORY '{path}' is not a directory.</source>
<translation>INPUT_DIRECTORY“{path}”不是目录。</translation>
</message>
<message>
<source>INPUT_SCALE multiplies the image; it is {actual:g}.</source>
<translation>INPUT_SCALE 是影像的乘数；当前为 {actual:g}。</translation>
</message>
<message>
<source>If it is not set, every polygon is scored once by cross-validation.</source>
<translation>若未设置，则通过交叉验证对每个多边形评分一次。</translation>
</message>
<message>
<source>Image</source>
<translation>影像</translation>
</message>
<message>
<source>Import a scene</source>
<translation>导入影像</translation>
</message>
<message>
<source>Import samples</source>
<translation>导入样本</translation>
</message>
<message>
<source>Import samples (hyperveg:importsamples, or import_samples in Python) makes one sample layer from a plot table, all folders of a KML file, GPX waypoints, ENVI ROIs or a label raster.</source>
<translation>“导入样本”（hyperveg:importsamples，Python 中为 import_samples）可将样地表、KML 文件的所有文件夹、GPX 航点、ENVI ROI 或标签栅格转为一个样本图层。</translation>
</message>
<message>
<source>Importance</source>
<translation>重要性</translation>
</message>
<message>
<source>Importance (%)</source>
<translation>重要性（%）</translation>
</message>
<message>
<source>Importance is the normalized mean decrease in Gini impurity. Correlated features share it.</source>
<translation>重要性为归一化的基尼不纯度平均减少量。相关的特征会分摊重要性。</translation>
</message>
<message>
<source>Importance of the spectral bands</source>
<translation>光谱波段的重要性</translation>
</message>
<message>
<source>Importance of the textures by window and direction</source>
<translation>各窗口与方向的纹理重要性</translation>
</message>
<message>
<source>Imported cube</source>
<translation>导入的高光谱影像</translation>
</message>
<message>
<source>Imported pan band</source>
<translation>导入的全色波段</translation>
</message>
<message>
<source>Imported samples</source>
<translation>导入的样本</translation>
</message>
<message>
<source>Imported {count} bands of {width} x {height} pixels. Sensor: {sensor}. CRS: {crs}.</source>
<translation>已导入 {count} 个波段，{width} x {height} 像元。传感器：{sensor}。坐标参考系：{crs}。</translation>
</message>
<message>
<source>Imported {count} samples.</source>
<translation>已导入 {count} 个样本。</translation>
</message>
<message>
<source>In degrees. 0 pairs a pixel with the one to its right, 45 with the one below left, 90 below, and 135 below right.</source>
<translation>单位为度。0 表示与右侧像元配对，45 为左下，90 为正下，135 为右下。</translation>
</message>
<message>
<source>In percentage points, over {count:,} samples in {folds} folds. Each was predicted by a model trained without its group. A rare class has a small error in any map, so compare with the constant.</source>
<translation>单位为百分点，基于 {folds} 折中的 {count:,} 个样本。每个样本都由未使用其所在分组训练的模型预测。稀有类别在任何图中误差都很小，请与常数的误差比较。</translation>
</message>
<message>
<source>In scripts and `qgis_process`, this algorithm is `{id}`.</source>
<translation>在脚本和 `qgis_process` 中，此算法为 `{id}`。</translation>
</message>
<message>
<source>In the order of training, separated by semicolons, such as: *_height.tif; ../dem.tif</source>
<translation>按训练时的顺序，用分号分隔，例如：*_height.tif; ../dem.tif</translation>
</message>
<message>
<source>Inputs</source>
<translation>输入</translation>
</message>
<message>
<source>Inputs and wavelengths</source>
<translation>输入与波长</translation>
</message>
<message>
<source>It has no usable bands at {ranges}, which the model reads.</source>
<translation>模型需要 {ranges} 处的波段，但影像在此没有可用波段。</translation>
</message>
<message>
<source>It is largest for {name}: {error:.1f}.</source>
<translation>{name} 的误差最大：{error:.1f}。</translation>
</message>
<message>
<source>It is significantly more accurate than: {names}.</source>
<translation>其精度显著高于：{names}。</translation>
</message>
<message>
<source>It maps fractional cover, not classes.</source>
<translation>该模型用于覆盖度制图，而非分类。</translation>
</message>
<message>
<source>It unpacks to more than 1 GiB.</source>
<translation>解压后超过 1 GiB。</translation>
</message>
<message>
<source>It was trained on synthetic mixtures of the spectra of '{layer}' ({citation}).</source>
<translation>模型以“{layer}”光谱的合成混合样本训练（{citation}）。</translation>
</message>
<message>
<source>It was trained on the reference cover of '{layer}'.</source>
<translation>模型以“{layer}”的参考覆盖度训练。</translation>
</message>
<message>
<source>Iteration</source>
<translation>迭代次数</translation>
</message>
<message>
<source>Iterations</source>
<translation>迭代次数</translation>
</message>
<message>
<source>Its comma may be a decimal mark or a thousands separator; use a decimal point.</source>
<translation>其中的逗号可能是小数点，也可能是千位分隔符；请使用小数点。</translation>
</message>
<message>
<source>Its header describes an image.</source>
<translation>其头文件描述的是影像。</translation>
</message>
<message>
<source>Its values are about {factor:.5g} times those of the training spectra. If its units differ, set INPUT_SCALE to {scale:.5g}; it is {actual:g}.</source>
<translation>其数值约为训练光谱的 {factor:.5g} 倍。若单位不同，请将 INPUT_SCALE 设为 {scale:.5g}；当前为 {actual:g}。</translation>
</message>
<message>
<source>Its values are offset by about {offset:+.2g} from the training spectra, which INPUT_SCALE cannot correct. Declare the product's offset in the file, or subtract it.</source>
<translation>其数值相对训练光谱偏移约 {offset:+.2g}，INPUT_SCALE 无法校正。请在文件中声明产品的偏移量，或将其减去。</translation>
</message>
<message>
<source>J-M by direction</source>
<translation>不同方向的 J-M 距离</translation>
</message>
<message>
<source>J-M by window</source>
<translation>不同窗口的 J-M 距离</translation>
</message>
<message>
<source>Kappa</source>
<translation>Kappa 系数</translation>
</message>
<message>
<source>Kernel ridge on MNF</source>
<translation>基于 MNF 的核岭分类</translation>
</message>
<message>
<source>Kernel ridge on MNF and local variation</source>
<translation>基于 MNF 和局部变化的核岭分类</translation>
</message>
<message>
<source>Kernel ridge on smoothed MNF</source>
<translation>基于平滑后 MNF 的核岭分类</translation>
</message>
<message>
<source>Kernel ridge on spectra</source>
<translation>基于光谱的核岭分类</translation>
</message>
<message>
<source>Kernel ridge on spectral shape</source>
<translation>基于光谱形状的核岭分类</translation>
</message>
<message>
<source>LAYERS is empty; at least one raster is required.</source>
<translation>LAYERS 为空；至少需要一个栅格。</translation>
</message>
<message>
<source>LDA on spectra</source>
<translation>基于光谱的 LDA</translation>
</message>
<message>
<source>LDA on spectral shape</source>
<translation>基于光谱形状的 LDA</translation>
</message>
<message>
<source>LIBRARY '{layer}' has '{value}' in row {row}, column '{column}'; expected a number without a thousands separator.</source>
<translation>LIBRARY“{layer}”第 {row} 行“{column}”列为“{value}”；应为不带千位分隔符的数字。</translation>
</message>
<message>
<source>LIBRARY '{layer}' has no wavelengths. Expected them as column names with a spectrum in each row, or in the first column with a spectrum in each other column.</source>
<translation>LIBRARY“{layer}”没有波长。波长应作为列名（每行一条光谱），或位于第一列（其余每列一条光谱）。</translation>
</message>
<message>
<source>LIBRARY '{layer}' needs at least two classes; it has: {names}.</source>
<translation>LIBRARY“{layer}”至少需要两个类别，现有：{names}。</translation>
</message>
<message>
<source>LIBRARY '{library}' has {count} bands and INPUT '{cube}' has {cube_count}. Both need wavelengths to be matched.</source>
<translation>LIBRARY“{library}”有 {count} 个波段，INPUT“{cube}”有 {cube_count} 个。两者都需要波长才能匹配。</translation>
</message>
<message>
<source>LIBRARY '{path}' cannot be read: {reason}</source>
<translation>无法读取 LIBRARY“{path}”：{reason}</translation>
</message>
<message>
<source>LIBRARY '{path}' is damaged or is not an ENVI spectral library: {reason}</source>
<translation>LIBRARY“{path}”已损坏或不是 ENVI 光谱库：{reason}</translation>
</message>
<message>
<source>LIBRARY_FIELD is '{field}'; expected the column of '{layer}' that holds the classes: {names}.</source>
<translation>LIBRARY_FIELD 为“{field}”；应为“{layer}”中存放类别的列：{names}。</translation>
</message>
<message>
<source>Label</source>
<translation>标签</translation>
</message>
<message>
<source>Label in the reference</source>
<translation>参考数据中的标签</translation>
</message>
<message>
<source>Labeled samples</source>
<translation>已标注样本</translation>
</message>
<message>
<source>Labeled samples or cover plots</source>
<translation>已标注样本或覆盖度样方</translation>
</message>
<message>
<source>Latitude or northing column</source>
<translation>纬度或北坐标列</translation>
</message>
<message>
<source>Layer</source>
<translation>图层</translation>
</message>
<message>
<source>Layer '{layer}' cannot be read.</source>
<translation>无法读取图层“{layer}”。</translation>
</message>
<message>
<source>Layer '{layer}' does not overlap '{raster}'. Check each one's CRS, and the extent.</source>
<translation>图层“{layer}”与“{raster}”不重叠。请检查各自的坐标参照系及范围。</translation>
</message>
<message>
<source>Layer '{layer}' has a geometry that cannot be read.</source>
<translation>图层“{layer}”含有无法读取的几何。</translation>
</message>
<message>
<source>Layer '{layer}' has no CRS, so its coordinates are used as they are. Set its CRS if it differs from that of '{reference}'.</source>
<translation>图层“{layer}”没有坐标参照系，其坐标将按原值使用。如果其坐标参照系与“{reference}”不同，请为其设置。</translation>
</message>
<message>
<source>Layer '{layer}' has no feature with a class and a geometry.</source>
<translation>图层“{layer}”中没有同时具有类别和几何的要素。</translation>
</message>
<message>
<source>Layer '{layer}' has no field '{field}'. Its fields are: {names}.</source>
<translation>图层“{layer}”没有字段“{field}”。其字段有：{names}。</translation>
</message>
<message>
<source>Layer '{layer}' has only one class, '{name}'. At least two classes are needed.</source>
<translation>图层“{layer}”只有“{name}”一个类别，至少需要两个类别。</translation>
</message>
<message>
<source>Layer '{layer}' has x and y (longitude and latitude) swapped, so it misses the image. Import it again with X_FIELD and Y_FIELD exchanged.</source>
<translation>图层“{layer}”的 x 和 y（经度和纬度）颠倒了，因此落在影像之外。请交换 X_FIELD 和 Y_FIELD 后重新导入。</translation>
</message>
<message>
<source>Leave it empty to compute it from the target margin.</source>
<translation>留空则根据目标误差限计算。</translation>
</message>
<message>
<source>Leave unknown cover unclassified</source>
<translation>未知地物保持未分类</translation>
</message>
<message>
<source>Library</source>
<translation>库</translation>
</message>
<message>
<source>Likeliest other class</source>
<translation>最可能的其他类别</translation>
</message>
<message>
<source>Line {line} of '{name}' is not {encoding} text. Set ENCODING to the file's encoding, such as windows-1252, GBK or UTF-16, or save the file as UTF-8.</source>
<translation>“{name}”第 {line} 行不是 {encoding} 文本。请将 ENCODING 设为文件的编码（如 windows-1252、GBK 或 UTF-16），或将文件另存为 UTF-8。</translation>
</message>
<message>
<source>Longitude and latitude are swapped.</source>
<translation>经度和纬度颠倒了。</translation>
</message>
<message>
<source>Longitude or easting column</source>
<translation>经度或东坐标列</translation>
</message>
<message>
<source>MASK_RASTER '{layer}' covers only {coverage:.0%} of the image. The rest is not masked.</source>
<translation>MASK_RASTER“{layer}”只覆盖影像的 {coverage:.0%}，其余部分未做掩膜。</translation>
</message>
<message>
<source>MASK_RASTER '{layer}' does not overlap '{image}'. Check each one's CRS, and the extent.</source>
<translation>MASK_RASTER“{layer}”与“{image}”不重叠。请检查各自的 CRS 和范围。</translation>
</message>
<message>
<source>MASK_RASTER '{layer}' has {count} bands. Extract the band that holds the mask.</source>
<translation>MASK_RASTER“{layer}”有 {count} 个波段。请提取存放掩膜的波段。</translation>
</message>
<message>
<source>MASK_VALUES has '{value}'. Use numbers and ascending ranges, such as: 3, 8-10.</source>
<translation>MASK_VALUES 中有“{value}”。请使用数字和递增的区间，例如：3, 8-10。</translation>
</message>
<message>
<source>MASK_VALUES is '{value}', but there is no MASK_RASTER.</source>
<translation>MASK_VALUES 为“{value}”，但没有 MASK_RASTER。</translation>
</message>
<message>
<source>MIN_AREA is {pixels:,.1f} pixels. The map has {count:,} patches.</source>
<translation>MIN_AREA 相当于 {pixels:,.1f} 个像元。分类图有 {count:,} 个图斑。</translation>
</message>
<message>
<source>MNF components</source>
<translation>MNF 分量</translation>
</message>
<message>
<source>MODEL '{path}' cannot be read: {reason}</source>
<translation>无法读取 MODEL“{path}”：{reason}</translation>
</message>
<message>
<source>MODEL '{path}' has changed since the run started.</source>
<translation>MODEL“{path}”在运行开始后已被更改。</translation>
</message>
<message>
<source>MODEL '{path}' has format version {actual}; this HyperVeg reads up to {supported}. Update it.</source>
<translation>MODEL“{path}”的格式版本为 {actual}，此 HyperVeg 最高支持 {supported}。请更新。</translation>
</message>
<message>
<source>MODEL '{path}' is damaged or is not a HyperVeg model: {reason}</source>
<translation>MODEL“{path}”已损坏或不是 HyperVeg 模型：{reason}</translation>
</message>
<message>
<source>MODEL '{path}' maps fractions. Give a model of classes.</source>
<translation>MODEL“{path}”用于覆盖度制图。请提供分类模型。</translation>
</message>
<message>
<source>Made a synthetic scene with {count} sample polygons. It shows no real place.</source>
<translation>已生成合成场景，含 {count} 个样本多边形。它不对应任何真实地点。</translation>
</message>
<message>
<source>Make a synthetic sample scene</source>
<translation>生成合成示例场景</translation>
</message>
<message>
<source>Makes a vegetation map from an image and labeled polygons. Start here.
It compares candidate models and inputs by cross-validation, and maps with one small neural network that reproduces the best of them.
Unless you give validation samples or a share to hold out, it scores every polygon once by cross-validation. The map is trained on all of them.</source>
<translation>根据影像和已标注的多边形生成植被分类图。请从这里开始。
它通过交叉验证比较候选模型和各个输入，并用一个再现其中最优者的小型神经网络制图。
除非提供验证样本或留出比例，否则通过交叉验证对每个多边形评分一次。分类图使用全部多边形训练。</translation>
</message>
<message>
<source>Map</source>
<translation>分类图</translation>
</message>
<message>
<source>Map (rows) / reference (columns)</source>
<translation>分类图（行）/ 参考（列）</translation>
</message>
<message>
<source>Map directory</source>
<translation>分类图目录</translation>
</message>
<message>
<source>Map fractional cover</source>
<translation>覆盖度制图</translation>
</message>
<message>
<source>Map polygons</source>
<translation>分类图多边形</translation>
</message>
<message>
<source>Map vegetation</source>
<translation>植被制图</translation>
</message>
<message>
<source>Mapped areas</source>
<translation>制图面积</translation>
</message>
<message>
<source>Mapped cover</source>
<translation>制图覆盖度</translation>
</message>
<message>
<source>Mapped the cover of {pixels:,} pixels with the model '{model}'. The error on this scene is unknown.</source>
<translation>已用模型“{model}”计算 {pixels:,} 个像元的覆盖度。在此场景上的误差未知。</translation>
</message>
<message>
<source>Mapped {pixels:,} pixels with the model '{model}'. The accuracy on this scene is unknown: measure it with local samples and Accuracy assessment.</source>
<translation>已用模型“{model}”对 {pixels:,} 个像元分类。该影像上的精度未知：请用当地样本和“精度评价”测定。</translation>
</message>
<message>
<source>Mapping the scenes</source>
<translation>正在为各场景制图</translation>
</message>
<message>
<source>Maps</source>
<translation>分类图</translation>
</message>
<message>
<source>Maps a scene with a model that Map vegetation, Map fractional cover or Classify saved.
Bands are matched by wavelength, and bands and pixels are resampled where they differ. A scene in other units than the training scene is refused. The accuracy measured there does not carry over to another place or date.
Give the same kinds of finer image and extra layers as in training. Extra layers are matched by name, or else in order.</source>
<translation>使用“植被制图”、“覆盖度制图”或“分类”保存的模型对场景制图。
波段按波长匹配，波段和像元不一致时会重采样。单位与训练场景不同的场景会被拒绝。在训练场景测得的精度不适用于其他地点或日期。
请提供与训练时同类的高分辨率影像和附加图层。附加图层按名称匹配，否则按顺序匹配。</translation>
</message>
<message>
<source>Maps every scene of a directory with a saved model. Writes a map of each scene, a mosaic, and a table of areas by scene and class.
A scene that fails is reported, and the others continue. A rerun into the same output directory skips the scenes that are finished and unchanged.
Images are paired by name: with the patterns *_cube.tif and *_pan.tif, north_cube.tif is mapped with north_pan.tif. A pattern without * names one file for all scenes.</source>
<translation>使用已保存的模型为目录中的每个场景制图。输出每个场景的地图、一幅镶嵌图，以及按场景和类别统计的面积表。
失败的场景会被报告，其余场景继续处理。向同一输出目录重新运行时，会跳过已完成且未更改的场景。
影像按名称配对：使用模式 *_cube.tif 和 *_pan.tif 时，north_cube.tif 与 north_pan.tif 一起制图。不含 * 的模式表示所有场景共用一个文件。</translation>
</message>
<message>
<source>Maps the fraction of each pixel that each class covers, where pixels are mixed.
It learns from polygons with a class field, from plots with measured cover, or from a spectral library. With polygons and a finer image, it also classifies that image and counts the result in each pixel.
The error is measured on held-out groups of samples. With a library alone, it is unknown.</source>
<translation>在像元混合的地方，计算每个类别在每个像元中所占的比例。
可从带类别字段的多边形、实测覆盖度的样方或光谱库学习。提供多边形和高分辨率影像时，还会对该影像分类，并在每个像元内统计结果。
误差在留出的样本分组上测定。只有光谱库时，误差未知。</translation>
</message>
<message>
<source>McNemar's p</source>
<translation>McNemar 检验 p 值</translation>
</message>
<message>
<source>Mean</source>
<translation>均值</translation>
</message>
<message>
<source>Mean absolute error</source>
<translation>平均绝对误差</translation>
</message>
<message>
<source>Mean and standard deviation</source>
<translation>均值与标准差</translation>
</message>
<message>
<source>Mean and standard deviation over {count} seeds, on one split.</source>
<translation>同一样本划分下 {count} 个随机种子的均值与标准差。</translation>
</message>
<message>
<source>Mean cover</source>
<translation>平均覆盖度</translation>
</message>
<message>
<source>Mean of all pairs</source>
<translation>所有类别对的均值</translation>
</message>
<message>
<source>Mean of the classes</source>
<translation>各类别平均</translation>
</message>
<message>
<source>Meaning</source>
<translation>含义</translation>
</message>
<message>
<source>Measure</source>
<translation>测度</translation>
</message>
<message>
<source>Measures how well each pair of classes can be told apart: Jeffries-Matusita distance, Bhattacharyya distance and transformed divergence.
With many bands these call even identical classes separable, so every rating uses a corrected value from held-out polygons.</source>
<translation>度量每对类别的可分性：Jeffries-Matusita 距离、巴氏距离和转换离散度。
波段很多时，这些指标会把相同的类别也判为可分，因此所有评级都依据由留出多边形得到的校正值。</translation>
</message>
<message>
<source>Measuring the distances</source>
<translation>正在计算距离</translation>
</message>
<message>
<source>Merges each patch under the minimum mapping unit into the neighbor with which it shares the longest border. The raster keeps its class names and colors, and the polygons have class, hectares and mean confidence.
Nodata never takes a class. Unclassified absorbs only the patches that touch no other class.</source>
<translation>将小于最小制图单元的图斑并入与其公共边界最长的相邻图斑。栅格保留类别名称和颜色，多边形带有类别、公顷数和平均置信度。
无数据像元不会被赋予类别。Unclassified 只吸收不与其他类别相邻的图斑。</translation>
</message>
<message>
<source>Merging patches</source>
<translation>正在合并图斑</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>Method: {name}, with {count} features.</source>
<translation>方法：{name}，使用 {count} 个特征。</translation>
</message>
<message>
<source>Methods</source>
<translation>方法</translation>
</message>
<message>
<source>Methods by cross-validation</source>
<translation>各方法的交叉验证结果</translation>
</message>
<message>
<source>Metric</source>
<translation>指标</translation>
</message>
<message>
<source>Metrics as JSON</source>
<translation>JSON 格式的指标</translation>
</message>
<message>
<source>Minimum mapping unit (ha)</source>
<translation>最小制图单元（公顷）</translation>
</message>
<message>
<source>Minimum noise fraction</source>
<translation>最小噪声分离</translation>
</message>
<message>
<source>Minimum noise fraction (MNF)</source>
<translation>最小噪声分离（MNF）</translation>
</message>
<message>
<source>Minimum points per class</source>
<translation>每类最少点数</translation>
</message>
<message>
<source>Model</source>
<translation>模型</translation>
</message>
<message>
<source>Model-assisted areas</source>
<translation>模型辅助估计的面积</translation>
</message>
<message>
<source>Model-assisted areas also use the class probabilities of '{image}'.</source>
<translation>模型辅助面积还使用了“{image}”的类别概率。</translation>
</message>
<message>
<source>Mosaic</source>
<translation>镶嵌图</translation>
</message>
<message>
<source>Most informative wavelengths</source>
<translation>信息量最大的波长</translation>
</message>
<message>
<source>Most of the map is much farther from the training samples than the scored pixels are, and may be less accurate.</source>
<translation>地图的大部分区域与训练样本的距离远大于参与评估的像元，精度可能更低。</translation>
</message>
<message>
<source>Multi-scale features of {layers} were added.</source>
<translation>另加入了 {layers} 的多尺度特征。</translation>
</message>
<message>
<source>Multiply the image by</source>
<translation>影像乘数</translation>
</message>
<message>
<source>Name</source>
<translation>名称</translation>
</message>
<message>
<source>Name pattern of the finer images</source>
<translation>更高分辨率影像的名称模式</translation>
</message>
<message>
<source>Name pattern of the hyperspectral images</source>
<translation>高光谱影像的名称模式</translation>
</message>
<message>
<source>Name pattern of the mask rasters</source>
<translation>掩膜栅格的名称模式</translation>
</message>
<message>
<source>Name patterns of the extra layers</source>
<translation>附加图层的名称模式</translation>
</message>
<message>
<source>Neural network (edge-aware smoothing, level {level})</source>
<translation>神经网络（保边平滑，第 {level} 级）</translation>
</message>
<message>
<source>Neural network (not smoothed)</source>
<translation>神经网络（未平滑）</translation>
</message>
<message>
<source>No band of '{layer}' is left: {reason}.</source>
<translation>“{layer}”没有剩余的波段：{reason}。</translation>
</message>
<message>
<source>No band of PROBABILITY '{layer}' is named for a class of INPUT. Expected band names: {names}.</source>
<translation>PROBABILITY“{layer}”中没有以 INPUT 的类别命名的波段。应有的波段名称：{names}。</translation>
</message>
<message>
<source>No class of the reference '{reference}' matches a class of INPUT '{layer}', whose class names are: {names}. Set CLASS_FIELD to a field with those names or the map's codes.</source>
<translation>参考数据“{reference}”中没有类别与 INPUT“{layer}”的类别匹配，后者的类别名称为：{names}。请将 CLASS_FIELD 设为包含这些名称或分类图编码的字段。</translation>
</message>
<message>
<source>No data</source>
<translation>无数据</translation>
</message>
<message>
<source>No field looks like a class, so 'class' is empty. CLASS_FIELD can be: {names}.</source>
<translation>没有像类别的字段，因此“class”为空。CLASS_FIELD 可以是：{names}。</translation>
</message>
<message>
<source>No pixel of INPUT '{layer}' has data in all of the model's bands.</source>
<translation>INPUT“{layer}”没有在模型的所有波段上都有数据的像元。</translation>
</message>
<message>
<source>No pixel or plot of known cover holds {names}, so its cover is underestimated.</source>
<translation>已知覆盖度的像元或样方中都没有 {names}，因此其覆盖度会被低估。</translation>
</message>
<message>
<source>No pixel resembles the training spectra at any INPUT_SCALE. It may hold radiance in place of reflectance, or other cover. Correct it as the training scene was, or train a model on it.</source>
<translation>无论 INPUT_SCALE 取何值，都没有像元与训练光谱相似。影像可能是辐亮度而非反射率，或地物类型不同。请按训练影像的方式校正，或在该影像上训练模型。</translation>
</message>
<message>
<source>No polygon of {names} in TRAINING covers most of a pixel of INPUT. Draw larger polygons, label whole pixels completely, or give TEXTURE_SOURCE.</source>
<translation>TRAINING 中 {names} 的多边形都未覆盖 INPUT 某个像元的大部分。请绘制更大的多边形、完整标注整个像元，或提供 TEXTURE_SOURCE。</translation>
</message>
<message>
<source>No reference pixel can be scored: the map is nodata under all of them.</source>
<translation>没有可评价的参考像元：分类图在这些位置均为无数据值。</translation>
</message>
<message>
<source>No samples are held out, so the map's accuracy is unknown.</source>
<translation>未留出任何样本，因此分类图的精度未知。</translation>
</message>
<message>
<source>No scored sample has a doubtful label.</source>
<translation>参与评分的样本中没有可疑标签。</translation>
</message>
<message>
<source>None (all features)</source>
<translation>无（使用全部特征）</translation>
</message>
<message>
<source>Not used, for lack of a significant gain: {names}.</source>
<translation>因增益不显著而未使用：{names}。</translation>
</message>
<message>
<source>Notes</source>
<translation>附注</translation>
</message>
<message>
<source>Nothing outside it is used.</source>
<translation>不使用此范围之外的任何数据。</translation>
</message>
<message>
<source>Numba is not installed. With it, the search would be many times faster.</source>
<translation>未安装 Numba。安装后搜索速度可提高许多倍。</translation>
</message>
<message>
<source>Numba is unavailable ({reason}). NumPy gives the same result more slowly.</source>
<translation>Numba 不可用（{reason}）。NumPy 会得到相同的结果，但速度较慢。</translation>
</message>
<message>
<source>Number of bands</source>
<translation>波段数</translation>
</message>
<message>
<source>Number of points</source>
<translation>点数</translation>
</message>
<message>
<source>Number of suggestions</source>
<translation>推荐数量</translation>
</message>
<message>
<source>Numbers and ranges, such as: 3, 8-10. By default, every value except 0 and nodata.</source>
<translation>数字和区间，例如：3, 8-10。默认为除 0 和无数据值以外的所有值。</translation>
</message>
<message>
<source>OUTPUT is required.</source>
<translation>必须指定 OUTPUT。</translation>
</message>
<message>
<source>OUTPUT_DISSIMILARITY requires training spectra, which a model of version 0.1 lacks.</source>
<translation>OUTPUT_DISSIMILARITY 需要训练光谱，而 0.1 版的模型不含训练光谱。</translation>
</message>
<message>
<source>Odd sizes from 3 to {limit} pixels, separated by commas.</source>
<translation>3 至 {limit} 像元的奇数，以逗号分隔。</translation>
</message>
<message>
<source>Of {candidate_count} linear discriminant and kernel ridge classifiers, cross-validation selected an ensemble of {member_count} ({ensemble_citation}), which was distilled into a neural network with one hidden layer ({network_citation}).</source>
<translation>通过交叉验证，从 {candidate_count} 个线性判别和核岭分类器中选出 {member_count} 个组成集成模型（{ensemble_citation}），再将其蒸馏为单隐层神经网络（{network_citation}）。</translation>
</message>
<message>
<source>Of {total} pairs of classes, {good} are well separated and {poor} poorly. The weakest pair is {pair}, with a corrected J-M distance of {value}.</source>
<translation>在 {total} 个类别对中，{good} 对可分性好，{poor} 对可分性差。最难区分的是 {pair}，其校正 J-M 距离为 {value}。</translation>
</message>
<message>
<source>On the finest grid, coarse pixels are upsampled. On the coarsest, fine pixels are averaged.</source>
<translation>在最细格网上，粗像元被上采样；在最粗格网上，细像元取平均。</translation>
</message>
<message>
<source>On the grid of the classified raster.</source>
<translation>与分类栅格的格网相同。</translation>
</message>
<message>
<source>One band for each class, from 0 to 1.</source>
<translation>每个类别一个波段，取值 0 至 1。</translation>
</message>
<message>
<source>One band for each class, from 0 to 1. The bands sum to 1.</source>
<translation>每个类别一个波段，取值 0 到 1。各波段之和为 1。</translation>
</message>
<message>
<source>One band for each window and measure, in place of one for each direction.</source>
<translation>每个窗口和测度只输出一个波段，而不是每个方向一个。</translation>
</message>
<message>
<source>One band for each window, direction and measure, in that order.</source>
<translation>每个窗口、方向和测度各一个波段，并按此顺序排列。</translation>
</message>
<message>
<source>One band of class codes, from any tool.</source>
<translation>单波段的类别代码，可来自任何软件。</translation>
</message>
<message>
<source>One field for each class, from 0 to 1 or in percent, instead of the class field. Any remainder becomes the class 'other'.</source>
<translation>每个类别一个字段，取值 0 到 1 或百分比，用以代替类别字段。剩余部分成为类别“other”。</translation>
</message>
<message>
<source>One row for each group of bands and pair of classes.</source>
<translation>每个波段分组与类别对各占一行。</translation>
</message>
<message>
<source>One row for each method.</source>
<translation>每种方法占一行。</translation>
</message>
<message>
<source>One seed. Small print is the 95 % interval from resampling whole polygons.</source>
<translation>单个随机种子。小字为按整个多边形重抽样得到的 95 % 置信区间。</translation>
</message>
<message>
<source>One self-contained HTML file.</source>
<translation>单个独立的 HTML 文件。</translation>
</message>
<message>
<source>Only scored, never trained on. They need the same class field. Without them, the labeled samples are split.</source>
<translation>只用于评分，从不参与训练。需要相同的类别字段。若未提供，则对已标注样本进行划分。</translation>
</message>
<message>
<source>Only sizes within a factor of 2 are resampled.</source>
<translation>仅对相差 2 倍以内的像元大小进行重采样。</translation>
</message>
<message>
<source>Only {count} bands of INPUT '{cube}' lie at wavelengths where every spectrum of LIBRARY '{library}' has a value. Check its wavelengths, and remove empty spectra.</source>
<translation>INPUT“{cube}”只有 {count} 个波段位于 LIBRARY“{library}”所有光谱都有值的波长处。请检查其波长，并删除空光谱。</translation>
</message>
<message>
<source>Open a Copy of the Paper's Workflow in the Modeler</source>
<translation>在模型构建器中打开论文流程的副本</translation>
</message>
<message>
<source>Optimizer</source>
<translation>优化算法</translation>
</message>
<message>
<source>Optimizers</source>
<translation>优化算法</translation>
</message>
<message>
<source>Other</source>
<translation>其他</translation>
</message>
<message>
<source>Other inputs</source>
<translation>其他输入</translation>
</message>
<message>
<source>Other inputs that help</source>
<translation>有帮助的其他输入</translation>
</message>
<message>
<source>Other pairs</source>
<translation>其他类别对</translation>
</message>
<message>
<source>Output directory</source>
<translation>输出目录</translation>
</message>
<message>
<source>Output grid</source>
<translation>输出格网</translation>
</message>
<message>
<source>Over {count} bands. A class with no more pixels than bands has its covariance shrunk (Ledoit-Wolf).</source>
<translation>基于 {count} 个波段。像元数不多于波段数的类别，其协方差采用收缩估计（Ledoit-Wolf）。</translation>
</message>
<message>
<source>Overall</source>
<translation>总体</translation>
</message>
<message>
<source>Overall accuracy</source>
<translation>总体分类精度</translation>
</message>
<message>
<source>Overall accuracy is {overall} (95 % interval: {interval}) and kappa is {kappa}, on {pixels:,} validation pixels.</source>
<translation>总体分类精度为 {overall}（95 % 置信区间：{interval}），Kappa 系数为 {kappa}，基于 {pixels:,} 个验证像元。</translation>
</message>
<message>
<source>PROBABILITY requires REFERENCE points from Design a validation sample, or PROBABILITY_SAMPLE.</source>
<translation>PROBABILITY 要求 REFERENCE 为“设计验证样本”生成的点，或启用 PROBABILITY_SAMPLE。</translation>
</message>
<message>
<source>PROBABILITY_SAMPLE requires at least 2 samples in every mapped class. REFERENCE has fewer in: {names}.</source>
<translation>PROBABILITY_SAMPLE 要求每个制图类别至少有 2 个样本。REFERENCE 在以下类别中样本不足：{names}。</translation>
</message>
<message>
<source>PROBABILITY_SAMPLE requires single-pixel samples, but REFERENCE '{layer}' has a geometry of {count} pixels.</source>
<translation>PROBABILITY_SAMPLE 要求样本为单个像元，但 REFERENCE“{layer}”中有一个几何图形包含 {count} 个像元。</translation>
</message>
<message>
<source>Pair</source>
<translation>类别对</translation>
</message>
<message>
<source>Pair distance</source>
<translation>像元对距离</translation>
</message>
<message>
<source>Panchromatic, RGB or multispectral, with any number of bands and in any CRS. Its tone and texture sharpen the map. If the image is shifted against it, the image is moved to fit.</source>
<translation>全色、RGB 或多光谱影像，波段数和坐标参照系不限。其色调和纹理使地图更精细。若影像相对于它有偏移，则移动影像使二者对齐。</translation>
</message>
<message>
<source>Parameter</source>
<translation>参数</translation>
</message>
<message>
<source>Parameters</source>
<translation>参数</translation>
</message>
<message>
<source>Part of this sample trained the map. The estimates use the other points, and hold only if that part was chosen at random.</source>
<translation>该样本的一部分参与了训练。估计仅使用其余的点，且只有在那一部分是随机选取时才成立。</translation>
</message>
<message>
<source>Pixel counts. The shade is the fraction of the reference class.</source>
<translation>像元数。颜色深浅表示占参考类别的比例。</translation>
</message>
<message>
<source>Pixel proportion</source>
<translation>像元比例</translation>
</message>
<message>
<source>Pixel size</source>
<translation>像元大小</translation>
</message>
<message>
<source>Pixel value</source>
<translation>像元值</translation>
</message>
<message>
<source>Pixels</source>
<translation>像元数</translation>
</message>
<message>
<source>Pixels far from every training spectrum, such as cloud, are mapped as Unclassified and count as errors. Off, every pixel gets a class, as it does with a model of Classify or of version 0.1.</source>
<translation>与所有训练光谱都相差很远的像元（如云）标为 Unclassified（未分类），并计为错误。关闭后每个像元都会获得类别，“特征优选分类”或 0.1 版的模型始终如此。</translation>
</message>
<message>
<source>Pixels far from every training spectrum, {percent:.1f} % of the map, were left unclassified (after {citation}).</source>
<translation>与所有训练光谱均相距较远的像元（占地图的 {percent:.1f} %）保留为未分类（参照 {citation}）。</translation>
</message>
<message>
<source>Pixels of '{layer}' with the value {codes} are treated as unlabeled, and left out: {count:,}.</source>
<translation>“{layer}”中值为 {codes} 的像元视为未标注并予以排除：{count:,} 个。</translation>
</message>
<message>
<source>Pixels of size {actual:.4g} are resampled to {expected:.4g}.</source>
<translation>像元大小已从 {actual:.4g} 重采样为 {expected:.4g}。</translation>
</message>
<message>
<source>Pixels that share an input pixel with the training samples</source>
<translation>与训练样本共用同一输入像元的像元</translation>
</message>
<message>
<source>Pixels that the provider flags as cloud become nodata.</source>
<translation>数据提供方标记为云的像元将设为无数据。</translation>
</message>
<message>
<source>Pixels under samples of different classes</source>
<translation>被不同类别样本覆盖的像元</translation>
</message>
<message>
<source>Pixels where samples of different classes overlap: {count}.</source>
<translation>不同类别样本相互重叠的像元数：{count}。</translation>
</message>
<message>
<source>Pixels where the map is nodata</source>
<translation>分类图为无数据值的像元</translation>
</message>
<message>
<source>Plot radius (m)</source>
<translation>样地半径（米）</translation>
</message>
<message>
<source>Plots of '{layer}' skipped for an empty cover value or no usable pixel: {count} (feature ids {ids}).</source>
<translation>“{layer}”中因覆盖度为空或没有可用像元而跳过的样方：{count} 个（要素 ID {ids}）。</translation>
</message>
<message>
<source>Points</source>
<translation>点数</translation>
</message>
<message>
<source>Points of the design that are unlabeled or deleted: {count} of {total}. The estimates assume that they resemble the labeled points of their strata; skipping difficult points inflates the accuracy.</source>
<translation>抽样设计中未标注或已删除的点：{count} 个，共 {total} 个。估计假定它们与同层已标注的点相似；跳过难以判读的点会高估精度。</translation>
</message>
<message>
<source>Points or polygons with the field class.</source>
<translation>带 class 字段的点或多边形。</translation>
</message>
<message>
<source>Polygons or points of at least two classes.</source>
<translation>至少包含两个类别的多边形或点。</translation>
</message>
<message>
<source>Polygons or points whose true class is known.</source>
<translation>已知真实类别的多边形或点。</translation>
</message>
<message>
<source>Polygons or points with a class, or plots with measured cover.</source>
<translation>带类别的多边形或点，或实测覆盖度的样方。</translation>
</message>
<message>
<source>Polygons or points.</source>
<translation>多边形或点。</translation>
</message>
<message>
<source>Polygons with the fields class and code.</source>
<translation>带有 class 和 code 字段的多边形。</translation>
</message>
<message>
<source>Polygons, such as clouds, whose pixels are treated as nodata.</source>
<translation>云等区域的多边形，其中的像元按无数据值处理。</translation>
</message>
<message>
<source>Population</source>
<translation>种群规模</translation>
</message>
<message>
<source>Possible label errors</source>
<translation>可能的标注错误</translation>
</message>
<message>
<source>Predicted cover (%)</source>
<translation>预测覆盖度（%）</translation>
</message>
<message>
<source>Producer's accuracy</source>
<translation>生产者精度</translation>
</message>
<message>
<source>Producer's accuracy (recall): the fraction of a reference class that is mapped correctly. User's accuracy (precision): the fraction of a mapped class that is correct.</source>
<translation>生产者精度（召回率）：参考类别中被正确分类的比例。用户精度（精确率）：制图类别中正确的比例。</translation>
</message>
<message>
<source>Product file</source>
<translation>产品文件</translation>
</message>
<message>
<source>Pure patches overrate the finer image's map, so the error is that of the regression alone.</source>
<translation>纯斑块会高估高分辨率影像分类图的精度，因此所给误差仅为回归的误差。</translation>
</message>
<message>
<source>Puts the bands of several rasters on one grid, where they all overlap, and keeps their names, wavelengths and native pixel sizes.
An output named .vrt is a small file that points at the inputs, so keep those.</source>
<translation>将多个栅格的波段叠加到同一格网的共同重叠区域上，并保留波段名称、波长和原始像元大小。
以 .vrt 命名的输出是指向输入文件的小文件，因此请保留输入文件。</translation>
</message>
<message>
<source>Quantity disagreement</source>
<translation>数量不一致</translation>
</message>
<message>
<source>RADIUS is in meters, so the samples need a CRS. Set CRS.</source>
<translation>RADIUS 以米为单位，因此样本需要 CRS。请设置 CRS。</translation>
</message>
<message>
<source>RANGE_MIN ({minimum:g}) must be less than RANGE_MAX ({maximum:g}).</source>
<translation>RANGE_MIN（{minimum:g}）必须小于 RANGE_MAX（{maximum:g}）。</translation>
</message>
<message>
<source>REFERENCE is a designed sample, so its strata and weights are used.</source>
<translation>REFERENCE 是按设计抽取的样本，因此使用其分层和权重。</translation>
</message>
<message>
<source>REFERENCE_RASTER '{layer}' has no labeled pixel on the map.</source>
<translation>REFERENCE_RASTER“{layer}”在分类图范围内没有已标注的像元。</translation>
</message>
<message>
<source>Random seed</source>
<translation>随机种子</translation>
</message>
<message>
<source>Rank</source>
<translation>排名</translation>
</message>
<message>
<source>Ranked points, each with its reason and an empty class field.</source>
<translation>排序后的点，每个点带有推荐原因和一个空的类别字段。</translation>
</message>
<message>
<source>Ranks diverse, homogeneous pixels to label next: those where a saved model is uncertain between two classes, and those unlike any sample.
Fill in the class field, add the features to the labeled samples, and map again. They are difficult cases, so do not use them for validation.</source>
<translation>对多样且均质的待标注像元排序：已保存的模型在两个类别之间难以确定的像元，以及与所有样本都不相似的像元。
请填写类别字段，将这些要素加入已标注样本，然后重新制图。它们是困难样本，因此不要用于验证。</translation>
</message>
<message>
<source>Rare classes get this many points, and the others share the rest by area.</source>
<translation>稀少类别获得这么多点，其余的点按面积分配给其他类别。</translation>
</message>
<message>
<source>Raster '{layer}' cannot be opened.</source>
<translation>无法打开栅格“{layer}”。</translation>
</message>
<message>
<source>Raster '{layer}' cannot be read.</source>
<translation>无法读取栅格“{layer}”。</translation>
</message>
<message>
<source>Raster file '{path}' is truncated or corrupt.</source>
<translation>栅格文件“{path}”不完整或已损坏。</translation>
</message>
<message>
<source>Raster file '{path}' is truncated: it has {actual:,} bytes, and its header declares {expected:,}. Copy or download it again.</source>
<translation>栅格文件“{path}”不完整：实际为 {actual:,} 字节，而头文件声明为 {expected:,} 字节。请重新复制或下载。</translation>
</message>
<message>
<source>Raster of areas to leave out</source>
<translation>要排除区域的栅格</translation>
</message>
<message>
<source>Raster values to leave out</source>
<translation>要排除的栅格值</translation>
</message>
<message>
<source>Rasters</source>
<translation>栅格</translation>
</message>
<message>
<source>Rasters at any resolution and in any CRS, such as canopy height, a DEM or a second date. They may have gaps, and do not change the map's grid or extent.</source>
<translation>任意分辨率和坐标参照系的栅格，如冠层高度、DEM 或第二期影像。可以有空缺，且不改变地图的格网和范围。</translation>
</message>
<message>
<source>Rating</source>
<translation>评级</translation>
</message>
<message>
<source>Read more: {links}</source>
<translation>延伸阅读（英文）：{links}</translation>
</message>
<message>
<source>Reading the images</source>
<translation>正在读取影像</translation>
</message>
<message>
<source>Reading the probabilities</source>
<translation>正在读取概率</translation>
</message>
<message>
<source>Reading the product</source>
<translation>正在读取产品</translation>
</message>
<message>
<source>Reason</source>
<translation>原因</translation>
</message>
<message>
<source>Reference cover</source>
<translation>参考覆盖度</translation>
</message>
<message>
<source>Reference cover (%)</source>
<translation>参考覆盖度（%）</translation>
</message>
<message>
<source>Reference pixels that trained the map, and are not scored: {count:,} of {total:,}.</source>
<translation>参与了训练因而不计分的参考像元：{count:,} 个，共 {total:,} 个。</translation>
</message>
<message>
<source>Reference raster</source>
<translation>参考栅格</translation>
</message>
<message>
<source>Reference samples</source>
<translation>参考样本</translation>
</message>
<message>
<source>Reflectance in 160 bands, at 30 m.</source>
<translation>160 个波段的反射率，分辨率 30 m。</translation>
</message>
<message>
<source>Reflectance in one band, at 2.5 m.</source>
<translation>单波段反射率，分辨率 2.5 m。</translation>
</message>
<message>
<source>Region '{region}' of '{name}' is defined by pixels or a threshold, which depend on its image. In ENVI, run Classification Image from ROIs, and import that raster.</source>
<translation>“{name}”中的区域“{region}”由像元或阈值定义，依赖于其影像。请在 ENVI 中运行 Classification Image from ROIs，再导入该栅格。</translation>
</message>
<message>
<source>Regression on mixtures of pure samples</source>
<translation>基于纯样本混合光谱的回归</translation>
</message>
<message>
<source>Regression on mixtures of the library</source>
<translation>基于光谱库混合光谱的回归</translation>
</message>
<message>
<source>Regression on the reference cover</source>
<translation>基于参考覆盖度的回归</translation>
</message>
<message>
<source>Repeats</source>
<translation>重复次数</translation>
</message>
<message>
<source>Report</source>
<translation>报告</translation>
</message>
<message>
<source>Root mean square error</source>
<translation>均方根误差</translation>
</message>
<message>
<source>Row {row} of '{name}' has '{value}' in column '{column}', which is not a valid coordinate. {reason}</source>
<translation>“{name}”第 {row} 行“{column}”列的值“{value}”不是有效坐标。{reason}</translation>
</message>
<message>
<source>Row {row} of '{name}' has a misplaced quote ({reason}).</source>
<translation>“{name}”第 {row} 行的引号位置有误（{reason}）。</translation>
</message>
<message>
<source>Row {row} of '{name}' has x {x:.10g} and y {y:.10g}, which is not a position in '{crs}'. {reason}</source>
<translation>“{name}”第 {row} 行的 x 为 {x:.10g}、y 为 {y:.10g}，不是“{crs}”中的位置。{reason}</translation>
</message>
<message>
<source>Row {row} of '{name}' has {actual} cells, but the header has {expected}. Put quotes around values that contain the delimiter.</source>
<translation>“{name}”第 {row} 行有 {actual} 个单元格，但表头有 {expected} 个。请给含分隔符的值加上引号。</translation>
</message>
<message>
<source>Row {row} of '{name}' is a total or a mean, and is skipped.</source>
<translation>“{name}”第 {row} 行是合计或平均值，已跳过。</translation>
</message>
<message>
<source>Rows are the map's classes, and columns the reference's.</source>
<translation>行为分类图的类别，列为参考类别。</translation>
</message>
<message>
<source>Runs each method with this many seeds, and gives the mean and standard deviation.</source>
<translation>每种方法用这么多个随机种子运行，并给出均值和标准差。</translation>
</message>
<message>
<source>SAMPLE_SIZE = {size} is too small for MIN_PER_CLASS = {requested}, so the minimum is {actual}.</source>
<translation>SAMPLE_SIZE = {size} 不足以满足 MIN_PER_CLASS = {requested}，因此每类最少 {actual} 个点。</translation>
</message>
<message>
<source>Sample allocation</source>
<translation>样本分配</translation>
</message>
<message>
<source>Samples</source>
<translation>样本数</translation>
</message>
<message>
<source>Samples of '{layer}' that lie off the image, on nodata or under the mask: {count} (feature ids {ids}).</source>
<translation>“{layer}”中位于影像之外、无数据区或掩膜内的样本数：{count}（要素 ID：{ids}）。</translation>
</message>
<message>
<source>Samples off the map</source>
<translation>位于分类图之外的样本</translation>
</message>
<message>
<source>Samples to check</source>
<translation>待核查的样本</translation>
</message>
<message>
<source>Samples with the same value here, such as a site or field id, stay together in every split. Without it, groups are patches of neighboring samples of one class.</source>
<translation>此字段值相同的样本（如样地或地块编号）在每次划分中都保持在一起。未指定时，分组为同一类别相邻样本构成的斑块。</translation>
</message>
<message>
<source>Samples without a class: {count} (rows {ids}).</source>
<translation>没有类别的样本：{count} 个（第 {ids} 行）。</translation>
</message>
<message>
<source>Sampling the features</source>
<translation>正在提取样本特征</translation>
</message>
<message>
<source>Sampling the surroundings of the samples</source>
<translation>正在采样样本周围的像元</translation>
</message>
<message>
<source>Scale each band from 0 to 1</source>
<translation>将各波段归一化到 0 至 1</translation>
</message>
<message>
<source>Scene '{name}' failed: {reason}</source>
<translation>场景“{name}”失败：{reason}</translation>
</message>
<message>
<source>Scene '{name}' is mapped.</source>
<translation>场景“{name}”已制图。</translation>
</message>
<message>
<source>Scene.extra_images is read only by map_vegetation. Stack the images into one.</source>
<translation>只有 map_vegetation 会读取 Scene.extra_images。请先将这些影像叠加为一幅。</translation>
</message>
<message>
<source>Scenes mapped: {mapped}. Skipped as up to date: {skipped}. Failed: {failed}.</source>
<translation>已制图的场景：{mapped}。已是最新而跳过：{skipped}。失败：{failed}。</translation>
</message>
<message>
<source>Score</source>
<translation>得分</translation>
</message>
<message>
<source>Score feature sets by</source>
<translation>特征子集的评价方式</translation>
</message>
<message>
<source>Scored groups</source>
<translation>参与评估的分组</translation>
</message>
<message>
<source>Search curve</source>
<translation>收敛曲线</translation>
</message>
<message>
<source>Search curve, by iteration: {curve}.</source>
<translation>收敛曲线（按迭代次数）：{curve}。</translation>
</message>
<message>
<source>Search engine</source>
<translation>搜索引擎</translation>
</message>
<message>
<source>Searching the scene</source>
<translation>正在搜索影像</translation>
</message>
<message>
<source>Searching with {optimizer}</source>
<translation>正在用 {optimizer} 搜索</translation>
</message>
<message>
<source>Second moment</source>
<translation>角二阶矩</translation>
</message>
<message>
<source>Seconds</source>
<translation>耗时（秒）</translation>
</message>
<message>
<source>Selected features</source>
<translation>所选特征</translation>
</message>
<message>
<source>Selected features by method, most frequent first</source>
<translation>各方法所选特征（按入选次数降序）</translation>
</message>
<message>
<source>Selected features: {names}.</source>
<translation>优选特征：{names}。</translation>
</message>
<message>
<source>Separability report</source>
<translation>可分性报告</translation>
</message>
<message>
<source>Separate validation samples</source>
<translation>独立验证样本</translation>
</message>
<message>
<source>Set SAMPLE_SIZE or TARGET_MARGIN, not both.</source>
<translation>SAMPLE_SIZE 和 TARGET_MARGIN 只能设置其中一个。</translation>
</message>
<message>
<source>Setting</source>
<translation>参数</translation>
</message>
<message>
<source>Settings</source>
<translation>参数设置</translation>
</message>
<message>
<source>Settings and versions</source>
<translation>设置与版本</translation>
</message>
<message>
<source>Several columns in row {row} could be {key}: {names}. Set {key} to a unique name.</source>
<translation>第 {row} 行中有多列可能是 {key}：{names}。请将 {key} 设为唯一的列名。</translation>
</message>
<message>
<source>Several small rounds of labeling and mapping adapt better than one large round.</source>
<translation>分多轮少量标注并重新制图，比一次大量标注更有针对性。</translation>
</message>
<message>
<source>Share held out for validation (%)</source>
<translation>留作验证的比例（%）</translation>
</message>
<message>
<source>Sheets skipped for having no coordinate columns: {names}.</source>
<translation>因没有坐标列而跳过的工作表：{names}。</translation>
</message>
<message>
<source>Sidecar files and the maps that HyperVeg has written are ignored.</source>
<translation>附属文件和 HyperVeg 输出的地图会被忽略。</translation>
</message>
<message>
<source>Significant</source>
<translation>是否显著</translation>
</message>
<message>
<source>Single band</source>
<translation>单个波段</translation>
</message>
<message>
<source>Size in cube pixels</source>
<translation>大小（高光谱像元数）</translation>
</message>
<message>
<source>Small print is the 95 % interval from resampling whole groups (blocks, for a reference raster). It covers the choice of validation samples, not the randomness of training.</source>
<translation>小字为按完整分组（参考栅格则按区块）重抽样得到的 95 % 区间。它涵盖验证样本选择的不确定性，不涵盖训练的随机性。</translation>
</message>
<message>
<source>Small print is the 95 % interval of the stratified estimate.</source>
<translation>小字为分层估计的 95 % 区间。</translation>
</message>
<message>
<source>Smaller patches are merged. A 30 m pixel is 0.09 ha. 0 only converts the map to polygons.</source>
<translation>更小的图斑会被合并。一个 30 米像元为 0.09 公顷。0 表示只将分类图转为多边形。</translation>
</message>
<message>
<source>Spectra of '{layer}' skipped for having no class: {count}.</source>
<translation>“{layer}”中因没有类别而跳过的光谱：{count} 条。</translation>
</message>
<message>
<source>Spectra of similar shape are {factor:.2f} times as bright as in training, and the closest differ by {error:.0f} %.</source>
<translation>形状相似的光谱，其亮度为训练时的 {factor:.2f} 倍；最接近的光谱相差 {error:.0f} %。</translation>
</message>
<message>
<source>Spectral bands</source>
<translation>光谱波段</translation>
</message>
<message>
<source>Spectral libraries</source>
<translation>光谱库</translation>
</message>
<message>
<source>Spectral library</source>
<translation>光谱库</translation>
</message>
<message>
<source>Split samples</source>
<translation>划分样本</translation>
</message>
<message>
<source>Splits labeled samples into a training and a validation layer, by whole polygons within each class. Neighboring samples of one patch stay together, and a class that forms one patch is split into spatial blocks.
For the same seed, this is the split that the mapping algorithms make when they hold out a share.</source>
<translation>在每个类别内按完整多边形将带标签样本划分为训练图层和验证图层。同一斑块内的相邻样本不会被分开；仅构成一个斑块的类别会被划分为空间区块。
随机种子相同时，此划分与制图算法按比例留出样本时的划分一致。</translation>
</message>
<message>
<source>Splitting the samples</source>
<translation>正在划分样本</translation>
</message>
<message>
<source>Stack features</source>
<translation>特征叠加</translation>
</message>
<message>
<source>Stacked {count} bands on a grid of {width} x {height} pixels.</source>
<translation>已在 {width} x {height} 像元的格网上叠加 {count} 个波段。</translation>
</message>
<message>
<source>Such as *_clouds.tif.</source>
<translation>例如 *_clouds.tif。</translation>
</message>
<message>
<source>Such as *_cube.tif, or */cube.tif for a subdirectory per scene. The extension is optional.</source>
<translation>例如 *_cube.tif；每个场景一个子目录时用 */cube.tif。扩展名可省略。</translation>
</message>
<message>
<source>Such as *_pan.tif. Required if the model was trained with a finer image.</source>
<translation>例如 *_pan.tif。如果模型训练时使用了更高分辨率影像，则必须填写。</translation>
</message>
<message>
<source>Such as COMPRESS=ZSTD|PREDICTOR=3. Compressing takes several times longer than computing.</source>
<translation>例如 COMPRESS=ZSTD|PREDICTOR=3。压缩耗时是计算的数倍。</translation>
</message>
<message>
<source>Such as UTF-8, windows-1252, GBK or UTF-16.</source>
<translation>如 UTF-8、windows-1252、GBK 或 UTF-16。</translation>
</message>
<message>
<source>Such as windows-1252 or GBK.</source>
<translation>例如 windows-1252 或 GBK。</translation>
</message>
<message>
<source>Suggest samples to label</source>
<translation>推荐待标注样本</translation>
</message>
<message>
<source>Suggested pixels</source>
<translation>推荐像元</translation>
</message>
<message>
<source>Suggested samples</source>
<translation>推荐样本</translation>
</message>
<message>
<source>Suggestions keep away from these features, whether or not they have a class.</source>
<translation>推荐位置会避开这些要素，无论其是否有类别。</translation>
</message>
<message>
<source>Symmetric pairs</source>
<translation>对称像元对</translation>
</message>
<message>
<source>Synthetic cube</source>
<translation>合成高光谱影像</translation>
</message>
<message>
<source>Synthetic pan band</source>
<translation>合成全色波段</translation>
</message>
<message>
<source>Synthetic samples</source>
<translation>合成样本</translation>
</message>
<message>
<source>TEXTURE_SOURCE and EXTRA_IMAGES are ignored: they require TRAINING.</source>
<translation>已忽略 TEXTURE_SOURCE 和 EXTRA_IMAGES：它们需要 TRAINING。</translation>
</message>
<message>
<source>TRAINING '{layer}' has no sample within the searched area.</source>
<translation>TRAINING“{layer}”在搜索范围内没有样本。</translation>
</message>
<message>
<source>TRAINING '{layer}' has {count} usable plots; at least {minimum} are needed.</source>
<translation>TRAINING“{layer}”只有 {count} 个可用样方，至少需要 {minimum} 个。</translation>
</message>
<message>
<source>TRAINING '{training}' and VALIDATION '{validation}' have no class in common.</source>
<translation>TRAINING“{training}”与 VALIDATION“{validation}”没有共同的类别。</translation>
</message>
<message>
<source>TRAINING has too few samples to compare candidate models. Add polygons.</source>
<translation>TRAINING 的样本太少，无法比较候选模型。请添加多边形。</translation>
</message>
<message>
<source>TRAINING has too few samples to score feature sets. Add polygons, or use no OPTIMIZER.</source>
<translation>TRAINING 的样本太少，无法为特征集评分。请添加多边形，或不使用 OPTIMIZER。</translation>
</message>
<message>
<source>TRAINING needs CLASS_FIELD or FRACTION_FIELDS.</source>
<translation>TRAINING 需要 CLASS_FIELD 或 FRACTION_FIELDS。</translation>
</message>
<message>
<source>Table of distances</source>
<translation>距离表</translation>
</message>
<message>
<source>Table of methods</source>
<translation>方法对比表</translation>
</message>
<message>
<source>Target margin (percentage points)</source>
<translation>目标误差限（百分点）</translation>
</message>
<message>
<source>Text encoding</source>
<translation>文本编码</translation>
</message>
<message>
<source>Texture band</source>
<translation>纹理波段</translation>
</message>
<message>
<source>Texture directions</source>
<translation>纹理方向</translation>
</message>
<message>
<source>Texture in band {band}</source>
<translation>第 {band} 波段的纹理</translation>
</message>
<message>
<source>Texture measures</source>
<translation>纹理测度</translation>
</message>
<message>
<source>Texture windows</source>
<translation>纹理窗口</translation>
</message>
<message>
<source>Textures</source>
<translation>纹理</translation>
</message>
<message>
<source>Textures and resampled bands share noise with their neighbors, so it is underestimated.</source>
<translation>纹理和重采样波段与相邻像元共享噪声，因此噪声会被低估。</translation>
</message>
<message>
<source>The 95 % intervals come from {count:,} replicates of a Bayesian bootstrap ({citation}) over whole groups, widened to allow for few groups.</source>
<translation>95 % 区间由以整个分组为单位的贝叶斯自助法（{citation}）重复 {count:,} 次得到，并针对分组较少的情况作了放宽。</translation>
</message>
<message>
<source>The Jeffries-Matusita distance (J-M) ranges from 0 to 2. With many bands the uncorrected value approaches 2 even for identical classes, so the ratings use a corrected value, from the pair's cross-validated error rate. From 1.9 a pair is well separated, and below 1 poorly.</source>
<translation>Jeffries-Matusita 距离（J-M）的取值范围为 0 到 2。波段较多时，即使类别完全相同，未校正值也会趋近 2，因此评级采用由该类别对的交叉验证错误率得出的校正值。达到 1.9 表示可分性好，低于 1 表示可分性差。</translation>
</message>
<message>
<source>The Numba worker exited with code {code}. Last output: {output}</source>
<translation>Numba 工作进程已退出，退出码为 {code}。最后的输出：{output}</translation>
</message>
<message>
<source>The Python package {package}, which is part of QGIS, cannot be used ({reason}). Remove any second copy that pip or a plugin installed, or reinstall QGIS.</source>
<translation>QGIS 自带的 Python 包 {package} 无法使用（{reason}）。请删除 pip 或插件另行安装的副本，或重新安装 QGIS。</translation>
</message>
<message>
<source>The accuracy covers {count} of {total} classes. Without validation pixels: {names}.</source>
<translation>精度涵盖 {total} 个类别中的 {count} 个。没有验证像元的类别：{names}。</translation>
</message>
<message>
<source>The accuracy describes GROUP_FIELD groups without training samples.</source>
<translation>该精度反映没有训练样本的 GROUP_FIELD 分组。</translation>
</message>
<message>
<source>The accuracy describes locations like those of the validation layer.</source>
<translation>该精度反映与验证图层相似的位置。</translation>
</message>
<message>
<source>The accuracy describes these samples. Only a probability sample describes the whole map.</source>
<translation>该精度只描述这些样本。只有概率样本才能描述整幅分类图。</translation>
</message>
<message>
<source>The accuracy is a search score</source>
<translation>该精度为搜索得分</translation>
</message>
<message>
<source>The band count of LAYERS</source>
<translation>LAYERS 的波段数</translation>
</message>
<message>
<source>The band of the finer image that GLCM textures are computed from.</source>
<translation>高分辨率影像中用于计算 GLCM 纹理的波段。</translation>
</message>
<message>
<source>The band table in '{table}' has no wavelength above 0.</source>
<translation>“{table}”中的波段表没有大于 0 的波长。</translation>
</message>
<message>
<source>The band table in '{table}' has {row_count} entries, but '{path}' has {band_count} bands.</source>
<translation>“{table}”中的波段表有 {row_count} 项，而“{path}”有 {band_count} 个波段。</translation>
</message>
<message>
<source>The band that textures are computed from.</source>
<translation>用于计算纹理的波段。</translation>
</message>
<message>
<source>The bands are matched by wavelength.</source>
<translation>波段已按波长匹配。</translation>
</message>
<message>
<source>The bands span {low:.0f} to {high:.0f} nm.</source>
<translation>波段范围为 {low:.0f} 至 {high:.0f} nm。</translation>
</message>
<message>
<source>The change in the share of a class that cross-validation maps correctly, in percentage points, when the input is added to those that are used. With few samples, small changes are noise.</source>
<translation>在已使用的输入之外加入该输入后，交叉验证中某类别被正确制图的比例的变化，单位为百分点。样本较少时，小的变化只是噪声。</translation>
</message>
<message>
<source>The class probabilities were smoothed between similar neighboring pixels.</source>
<translation>类别概率在相似的相邻像元之间进行了平滑。</translation>
</message>
<message>
<source>The classes of LIBRARY ({library}) and of TRAINING ({training}) must have the same names.</source>
<translation>LIBRARY 的类别（{library}）与 TRAINING 的类别（{training}）必须同名。</translation>
</message>
<message>
<source>The cloud mask '{name}' is missing, so it is not applied.</source>
<translation>缺少云掩膜“{name}”，因此未应用。</translation>
</message>
<message>
<source>The cloud mask in '{path}' has shape {actual}; expected {expected} (bands, rows, columns).</source>
<translation>“{path}”中云掩膜的形状为 {actual}；应为 {expected}（波段、行、列）。</translation>
</message>
<message>
<source>The cloud mask sets {count:,} pixels to nodata, {percent:.1f} % of the extent.</source>
<translation>云掩膜将 {count:,} 个像元设为无数据，占范围的 {percent:.1f} %。</translation>
</message>
<message>
<source>The column that holds each spectrum's class, if it is not named 'class'.</source>
<translation>存放每条光谱类别的列；列名为“class”时可不填。</translation>
</message>
<message>
<source>The column that holds the class; for KML also folder or name. The log names the default.</source>
<translation>存放类别的列；KML 还可用 folder 或 name。日志会给出默认选用的列。</translation>
</message>
<message>
<source>The compiled engine needs Numba and is many times faster. Automatic uses it if it can.</source>
<translation>编译引擎需要 Numba，速度快许多倍。“自动”会在可用时采用它。</translation>
</message>
<message>
<source>The compiled engine stopped ({reason}). The search starts again with scikit-learn, which is slower.</source>
<translation>编译引擎已停止（{reason}）。搜索将改用较慢的 scikit-learn 重新开始。</translation>
</message>
<message>
<source>The coordinates cannot be converted from '{source}' to '{target}'. Check each layer's CRS.</source>
<translation>无法将坐标从“{source}”转换到“{target}”。请检查各图层的坐标参照系。</translation>
</message>
<message>
<source>The cross-validated F1 score of a linear classifier that reads only that range of the sampled pixels. The map combines all ranges.</source>
<translation>仅读取抽样像元在该范围内波段的线性分类器的交叉验证 F1 分数。地图综合使用所有范围。</translation>
</message>
<message>
<source>The curves also differ where the scene has other proportions of cover than the samples.</source>
<translation>影像中各地物的比例与样本不同时，曲线也会不同。</translation>
</message>
<message>
<source>The curves, the maps and the features are those of the first seed.</source>
<translation>曲线、分类图和特征均来自第一个随机种子。</translation>
</message>
<message>
<source>The difference is not significant for: {names}.</source>
<translation>与以下方法的差异不显著：{names}。</translation>
</message>
<message>
<source>The distance from the training spectra. Values up to 1 are the model's area of applicability.</source>
<translation>到训练光谱的距离。不超过 1 的区域为模型的适用范围。</translation>
</message>
<message>
<source>The error of this map is unknown, because too few samples cover whole pixels to hold any out.</source>
<translation>此图的误差未知，因为覆盖完整像元的样本太少，无法留出。</translation>
</message>
<message>
<source>The error of this map is unknown: mixtures of a library say little about real pixels. To measure it, also give TRAINING with plots or polygons of the same classes.</source>
<translation>此图的误差未知：光谱库的混合光谱难以代表真实像元。如需测定，请同时提供含相同类别样方或多边形的 TRAINING。</translation>
</message>
<message>
<source>The error was estimated by {count}-fold cross-validation over whole groups of samples.</source>
<translation>误差由按完整样本组划分的 {count} 折交叉验证估计。</translation>
</message>
<message>
<source>The extents of {count} scenes overlap. Each scene's areas include its overlaps, so their sum may exceed the area of the mosaic.</source>
<translation>{count} 个场景的范围相互重叠。每个场景的面积都包含其重叠部分，因此总和可能大于镶嵌图的面积。</translation>
</message>
<message>
<source>The fields {fields} of REFERENCE '{layer}' do not describe one whole design: a stratum is missing, or points were copied or merged. Use the layer that Design a validation sample wrote.</source>
<translation>REFERENCE“{layer}”的字段 {fields} 不构成一个完整的抽样设计：缺少某一层，或有点被复制或合并。请使用“设计验证样本”生成的图层。</translation>
</message>
<message>
<source>The format of '{path}' cannot hold this raster. Use .tif.</source>
<translation>“{path}”的格式无法存放此栅格。请使用 .tif。</translation>
</message>
<message>
<source>The georeference of '{path}' is invalid.</source>
<translation>“{path}”的地理参考无效。</translation>
</message>
<message>
<source>The header of '{path}' has no wavelengths.</source>
<translation>“{path}”的头文件中没有波长。</translation>
</message>
<message>
<source>The image is reduced to this many levels first.</source>
<translation>先将影像量化为这么多个灰度级。</translation>
</message>
<message>
<source>The image was shifted to align with '{image}'.</source>
<translation>影像经平移后与“{image}”对齐。</translation>
</message>
<message>
<source>The input '{path}' is in '{directory}', where the maps are written. Choose another OUTPUT_DIRECTORY.</source>
<translation>输入“{path}”位于写入地图的目录“{directory}”中。请选择其他 OUTPUT_DIRECTORY。</translation>
</message>
<message>
<source>The labeled samples with their cross-validated predictions, the most doubtful label first.</source>
<translation>已标注样本及其交叉验证预测结果，标签最可疑的排在最前。</translation>
</message>
<message>
<source>The labels {variants} are read as one class, '{name}'.</source>
<translation>标签 {variants} 被视为同一类别“{name}”。</translation>
</message>
<message>
<source>The layers of '{name}' have different CRSs. Merge them first.</source>
<translation>“{name}”中各图层的 CRS 不同。请先合并。</translation>
</message>
<message>
<source>The manual</source>
<translation>手册（英文）</translation>
</message>
<message>
<source>The map comes from the same procedure on all samples.</source>
<translation>地图由相同流程在全部样本上得到。</translation>
</message>
<message>
<source>The map has no pixel of {name}. Check its spelling, or add training samples of it.</source>
<translation>分类图中没有 {name} 的像元。请检查拼写，或增加该类的训练样本。</translation>
</message>
<message>
<source>The map has {size} m pixels, in {crs}.</source>
<translation>地图像元大小为 {size} m，坐标参照系为 {crs}。</translation>
</message>
<message>
<source>The map is accurate only in part.</source>
<translation>分类图仅部分准确。</translation>
</message>
<message>
<source>The map was scored against '{layer}'.</source>
<translation>地图以“{layer}”为参考进行评分。</translation>
</message>
<message>
<source>The map's accuracy is good in every class.</source>
<translation>分类图各类别的精度均良好。</translation>
</message>
<message>
<source>The map's accuracy is moderate.</source>
<translation>分类图的精度一般。</translation>
</message>
<message>
<source>The map's accuracy is poor.</source>
<translation>分类图的精度较差。</translation>
</message>
<message>
<source>The map's accuracy is unknown, because no samples were held out.</source>
<translation>由于未留出任何样本，分类图的精度未知。</translation>
</message>
<message>
<source>The map's confidence output. Each polygon gets its mean.</source>
<translation>分类图的置信度输出。每个多边形取其平均值。</translation>
</message>
<message>
<source>The map's mean probabilities, corrected by their errors at the sample points, with 95 % intervals. They hold even if the probabilities are miscalibrated.</source>
<translation>分类图的平均概率，经样本点处的误差校正，附 95 % 区间。即使概率校准不佳，结果仍然成立。</translation>
</message>
<message>
<source>The map's probability raster. With a probability sample, it adds model-assisted areas.</source>
<translation>分类图的概率栅格。配合概率样本，可增加模型辅助估计的面积。</translation>
</message>
<message>
<source>The mean absolute error of a class's cover is {error:.1f} percentage points on {groups} held-out groups.</source>
<translation>在 {groups} 个留出分组上，各类别覆盖度的平均绝对误差为 {error:.1f} 个百分点。</translation>
</message>
<message>
<source>The median distance to the nearest training pixel is {validation:.0f} pixels from a scored pixel, and {map:.0f} pixels from a map pixel.</source>
<translation>到最近训练像元的距离中位数：参与评估的像元为 {validation:.0f} 个像元，地图像元为 {map:.0f} 个像元。</translation>
</message>
<message>
<source>The metadata item {key} of '{layer}' is damaged.</source>
<translation>“{layer}”的元数据项 {key} 已损坏。</translation>
</message>
<message>
<source>The method of Shuai et al. (2023): an optimizer chooses among the spectral bands and textures, and a random forest maps with them.
The accuracy is measured on polygons that neither the search nor the forest has seen. For the most accurate map, use Map vegetation.</source>
<translation>Shuai 等（2023）的方法：由优化算法从光谱波段和纹理中优选特征，再用随机森林分类。
精度在搜索和森林都未见过的多边形上测得。若要得到最准确的分类图，请使用“植被制图”。</translation>
</message>
<message>
<source>The missing bands at {ranges} are interpolated from their neighbors.</source>
<translation>{ranges} 处缺失的波段由相邻波段插值得到。</translation>
</message>
<message>
<source>The model holds no training spectra, so only the magnitude of the values was checked.</source>
<translation>模型不含训练光谱，因此只检查了数值的量级。</translation>
</message>
<message>
<source>The mosaic omits {names}: the CRS is missing or cannot be converted to that of the others.</source>
<translation>镶嵌图未包含 {names}：其 CRS 缺失，或无法转换为其他场景的 CRS。</translation>
</message>
<message>
<source>The network that makes the map is trained to reproduce the ensemble. Its members are selected to correct one another's errors. Candidates that read an input that is not used are not listed. These scores precede smoothing and selected the model, so they do not estimate the map's accuracy.</source>
<translation>用于制图的网络经训练以再现该集成。集成成员的选择旨在相互纠正错误。读取了未使用输入的候选模型不予列出。这些分数是平滑之前的结果，且用于选择模型，因此不能作为地图精度的估计。</translation>
</message>
<message>
<source>The noise of '{layer}' cannot be estimated: no adjacent pixels differ.</source>
<translation>无法估计“{layer}”的噪声：相邻像元之间没有差异。</translation>
</message>
<message>
<source>The number of pixels in the plots of TRAINING</source>
<translation>TRAINING 样方内的像元数</translation>
</message>
<message>
<source>The optimizers' metrics are search scores, and overstate their accuracy.</source>
<translation>优化算法的指标是搜索得分，会高估其精度。</translation>
</message>
<message>
<source>The output '{path}' cannot be written.</source>
<translation>无法写入输出“{path}”。</translation>
</message>
<message>
<source>The output '{path}' cannot be written: {reason}</source>
<translation>无法写入输出“{path}”：{reason}</translation>
</message>
<message>
<source>The output '{path}' is also an input. Choose another file.</source>
<translation>输出“{path}”同时也是输入。请选择其他文件。</translation>
</message>
<message>
<source>The outputs get an empty field of this name and type. By default it is the text field class.</source>
<translation>输出将包含一个同名、同类型的空字段。默认为文本字段 class。</translation>
</message>
<message>
<source>The paper's workflow, step by step</source>
<translation>论文流程（分步）</translation>
</message>
<message>
<source>The percentage of each class's polygons that is kept out of training. 0 holds out none.</source>
<translation>每个类别中不参与训练的多边形所占的百分比。0 表示不留出。</translation>
</message>
<message>
<source>The pixel count of a PROBABILITY_SAMPLE</source>
<translation>PROBABILITY_SAMPLE 的像元数</translation>
</message>
<message>
<source>The points were treated as a stratified random sample, and the accuracies and class areas were estimated with the strata's area weights ({citation}).</source>
<translation>样点按分层随机样本处理，精度和各类别面积按各层的面积权重估计（{citation}）。</translation>
</message>
<message>
<source>The polygons of {names} cover few whole pixels, so pixels that they cover only in part count as pure. Draw larger polygons.</source>
<translation>{names} 的多边形覆盖的完整像元很少，因此仅被部分覆盖的像元也视为纯像元。请绘制更大的多边形。</translation>
</message>
<message>
<source>The probability of the mapped class, from 0 to 1.</source>
<translation>所分类别的概率，取值 0 至 1。</translation>
</message>
<message>
<source>The product file '{name}' is missing from '{directory}'.</source>
<translation>“{directory}”中缺少产品文件“{name}”。</translation>
</message>
<message>
<source>The product file '{path}' cannot be read. It may be truncated; download it again.</source>
<translation>无法读取产品文件“{path}”。文件可能不完整，请重新下载。</translation>
</message>
<message>
<source>The product file '{path}' has no item '{name}'.</source>
<translation>产品文件“{path}”中没有“{name}”。</translation>
</message>
<message>
<source>The product has no pan band, so OUTPUT_PAN is not written.</source>
<translation>该产品没有全色波段，因此不写出 OUTPUT_PAN。</translation>
</message>
<message>
<source>The rasters {names} do not overlap. Check each one's CRS.</source>
<translation>栅格 {names} 互不重叠。请检查各自的坐标参照系。</translation>
</message>
<message>
<source>The reference does not use the class names of INPUT, so the classes are matched by code. Check the class matching in the report.</source>
<translation>参考数据未使用 INPUT 的类别名称，因此按编码匹配类别。请检查报告中的类别匹配。</translation>
</message>
<message>
<source>The reference is a probability sample</source>
<translation>参考数据为概率样本</translation>
</message>
<message>
<source>The result was averaged with the class fractions of a map on the grid of '{image}'.</source>
<translation>其结果与“{image}”网格上分类图的类别比例取了平均。</translation>
</message>
<message>
<source>The results and settings, for scripts.</source>
<translation>结果和参数设置，供脚本使用。</translation>
</message>
<message>
<source>The same samples guided the feature search, so the score is optimistic.</source>
<translation>特征搜索使用了同一批样本，因此该得分偏于乐观。</translation>
</message>
<message>
<source>The same seed gives the same result.</source>
<translation>随机种子相同，结果就相同。</translation>
</message>
<message>
<source>The same suggestions as pixel outlines, to merge with samples that are polygons.</source>
<translation>以像元轮廓表示的相同推荐，用于与多边形样本合并。</translation>
</message>
<message>
<source>The sample size for TARGET_MARGIN</source>
<translation>TARGET_MARGIN 所需的样本量</translation>
</message>
<message>
<source>The sample was drawn on only {sampled:,.1f} of this map's {total:,.1f} hectares. The estimates describe that part, and PROBABILITY is not used.</source>
<translation>样本只在该分类图 {total:,.1f} 公顷中的 {sampled:,.1f} 公顷内抽取。估计仅描述这一部分，且不使用 PROBABILITY。</translation>
</message>
<message>
<source>The samples are clustered, so whole patches were held out: the accuracy describes patches without training samples.</source>
<translation>样本呈聚集分布，因此按完整斑块留出：该精度反映没有训练样本的斑块。</translation>
</message>
<message>
<source>The samples are spread out, so the accuracy describes locations among them, which may lie in sampled patches.</source>
<translation>样本呈分散分布，因此该精度反映样本之间的位置，这些位置可能位于已采样的斑块内。</translation>
</message>
<message>
<source>The samples held out.</source>
<translation>留出的样本。</translation>
</message>
<message>
<source>The samples mark only pure patches, so the error on real mixed pixels is unknown. On synthetic mixtures of {groups} held-out groups, the mean absolute error of a class's cover is {error:.1f} percentage points; the map's may be larger.</source>
<translation>样本只标出了纯斑块，因此在真实混合像元上的误差未知。在 {groups} 个留出分组的合成混合光谱上，各类别覆盖度的平均绝对误差为 {error:.1f} 个百分点；图的误差可能更大。</translation>
</message>
<message>
<source>The samples to train on.</source>
<translation>用于训练的样本。</translation>
</message>
<message>
<source>The scene description '{name}' is missing.</source>
<translation>缺少景元数据文件“{name}”。</translation>
</message>
<message>
<source>The score, from 0 to 1, rises as models trained without a sample find its label less probable. Check each on the image: some are mislabeled, and others only difficult. Deleting difficult samples inflates the accuracy.</source>
<translation>评分介于 0 到 1；未用该样本训练的模型认为其标签越不可能，评分越高。请在影像上逐一检查：有些是标注错误，有些只是难以分类。删除困难样本会虚增精度。</translation>
</message>
<message>
<source>The search chose its features on the validation pixels, as in the paper. The accuracy is therefore a search score, and overstates the accuracy on new polygons.</source>
<translation>与论文相同，搜索是在验证像元上优选特征的。因此该精度是搜索得分，高于在新多边形上的实际精度。</translation>
</message>
<message>
<source>The search keeps the best of many scores, so its score is no estimate of the map's accuracy.</source>
<translation>搜索保留的是众多得分中的最高值，因此该得分不是分类图精度的估计。</translation>
</message>
<message>
<source>The search needs samples to train on and other samples to score.</source>
<translation>搜索需要用于训练的样本以及另一批用于评分的样本。</translation>
</message>
<message>
<source>The search score is {overall} and kappa is {kappa}, on the {pixels:,} validation pixels that chose the features. It overstates the accuracy on new polygons.</source>
<translation>搜索得分为 {overall}，Kappa 系数为 {kappa}，基于参与特征优选的 {pixels:,} 个验证像元。它高于在新多边形上的实际精度。</translation>
</message>
<message>
<source>The search scored {evaluations:,} feature sets in {iterations} iterations and {time}, with the {engine} engine.</source>
<translation>搜索使用 {engine} 引擎，经 {iterations} 次迭代、耗时 {time}，评价了 {evaluations:,} 个特征子集。</translation>
</message>
<message>
<source>The shape {shape} of {name} does not match its size.</source>
<translation>{name} 的形状 {shape} 与其大小不符。</translation>
</message>
<message>
<source>The side of the square scene. The pan band has 12 times as many. 272 is the size of the paper's site.</source>
<translation>正方形场景的边长。全色波段的像元数为其 12 倍。272 相当于论文研究区的大小。</translation>
</message>
<message>
<source>The size of each random forest.</source>
<translation>每个随机森林中决策树的数量。</translation>
</message>
<message>
<source>The spectra of INPUT '{layer}' drift from the training spectra: similar ones are {factor:.2f} times as bright, and the closest differ by {error:.0f} %. Expect a lower accuracy than on the training scene, and check the map with local samples.</source>
<translation>INPUT“{layer}”的光谱相对训练光谱有漂移：相似光谱的亮度为其 {factor:.2f} 倍，最接近的光谱相差 {error:.0f} %。精度预计低于训练影像，请用当地样本检验分类图。</translation>
</message>
<message>
<source>The spectra of LIBRARY '{layer}' resemble no pixel of INPUT at any scale. Both must hold surface reflectance, with correct wavelengths.</source>
<translation>无论如何缩放，LIBRARY“{layer}”的光谱都与 INPUT 的任何像元不相似。两者都必须是地表反射率，且波长正确。</translation>
</message>
<message>
<source>The spectra of each class's training pixels.</source>
<translation>各类别训练像元的光谱。</translation>
</message>
<message>
<source>The spectra were reduced to principal components and minimum noise fraction components ({citation}).</source>
<translation>光谱经降维得到主成分和最小噪声分离分量（{citation}）。</translation>
</message>
<message>
<source>The tracks and routes of '{name}' are skipped; only waypoints are samples.</source>
<translation>已跳过“{name}”中的轨迹和路线；只有航点作为样本。</translation>
</message>
<message>
<source>The trained model, to apply to another scene.</source>
<translation>训练好的模型，可应用于其他影像。</translation>
</message>
<message>
<source>The two disagreements divide the error into wrong class totals (quantity) and wrong locations (allocation).</source>
<translation>两种不一致将误差分为类别总量的错误（数量）和位置的错误（分配）。</translation>
</message>
<message>
<source>The values are radiance, not reflectance. A model trained on them may not fit other scenes.</source>
<translation>像元值为辐亮度，而非反射率。用其训练的模型可能不适用于其他影像。</translation>
</message>
<message>
<source>The values of '{layer}' are multiplied by {scale:g}.</source>
<translation>“{layer}”的值已乘以 {scale:g}。</translation>
</message>
<message>
<source>The worker cannot find '{path}'. Either it does not share that directory, or another run has started there.</source>
<translation>工作进程找不到“{path}”。它未共享该目录，或者该目录中已启动另一次运行。</translation>
</message>
<message>
<source>The {parameter} value of feature {id} in layer '{layer}' did not decode: '{value}'. Set the encoding in Layer Properties &gt; Source, write its name (such as GBK) in a .cpg file beside a shapefile, or save the file as UTF-8.</source>
<translation>图层“{layer}”中要素 {id} 的 {parameter} 值无法解码：“{value}”。请在“图层属性 &gt; 源”中设置编码，或在 Shapefile 旁的 .cpg 文件中写入编码名称（如 GBK），或将文件另存为 UTF-8。</translation>
</message>
<message>
<source>The {parameter} value of feature {id} in layer '{layer}' is {value}, too large for a decimal field to store exactly. Use a text or 64-bit integer field.</source>
<translation>图层“{layer}”中要素 {id} 的 {parameter} 值为 {value}，超出了小数字段能精确存储的范围。请使用文本或 64 位整数字段。</translation>
</message>
<message>
<source>The {rows} rows of '{table}' do not match the names of the {count} spectra in LIBRARY. It needs one row for each spectrum, with its name.</source>
<translation>“{table}”的 {rows} 行与 LIBRARY 中 {count} 条光谱的名称不匹配。每条光谱需要一行，并带有其名称。</translation>
</message>
<message>
<source>Their bands are stacked in this order.</source>
<translation>其波段按此顺序叠加。</translation>
</message>
<message>
<source>There is not enough disk space for '{path}': {needed:,.0f} MB are needed and {free:,.0f} MB are free.</source>
<translation>磁盘空间不足，无法写入“{path}”：需要 {needed:,.0f} MB，可用 {free:,.0f} MB。</translation>
</message>
<message>
<source>These classes form one patch each, so their accuracy is within-field and overstates that on other fields: {names}.</source>
<translation>以下类别各自仅构成一个斑块，其精度为地块内精度，会高估在其他地块上的精度：{names}。</translation>
</message>
<message>
<source>These classes form one patch, which was split into spatial blocks. Their accuracy will be within-field: {names}.</source>
<translation>以下类别仅构成一个斑块，已划分为空间区块，其精度将是地块内精度：{names}。</translation>
</message>
<message>
<source>These classes have no patch of MIN_AREA, and are no longer on the map: {names}.</source>
<translation>以下类别没有达到 MIN_AREA 的图斑，已不在分类图中：{names}。</translation>
</message>
<message>
<source>These classes have one point or group, which goes to training: {names}.</source>
<translation>以下类别只有一个点或一个分组，已归入训练集：{names}。</translation>
</message>
<message>
<source>These classes have similar colors: {pairs}. To choose the colors, give the sample layer a categorised style.</source>
<translation>以下类别的颜色相近：{pairs}。如需自选颜色，请为样本图层设置分类样式。</translation>
</message>
<message>
<source>These count the map's pixels, so they carry its errors.</source>
<translation>面积由分类图的像元计数得到，因此包含分类误差。</translation>
</message>
<message>
<source>These reference classes are not in the map, so all their pixels count as errors: {names}.</source>
<translation>以下参考类别不在分类图中，其像元全部计为错误：{names}。</translation>
</message>
<message>
<source>These samples are not sufficient to confirm that every class is accurate.</source>
<translation>这些样本不足以确认每个类别都准确。</translation>
</message>
<message>
<source>These scenes failed: {names}. See '{path}'.</source>
<translation>以下场景失败：{names}。详见“{path}”。</translation>
</message>
<message>
<source>These scores selected the model, so they do not estimate the map's accuracy.</source>
<translation>这些得分用于选择模型，因此不是对制图精度的估计。</translation>
</message>
<message>
<source>These sum the map's fractions, so they carry its bias.</source>
<translation>这些数值是图中覆盖度之和，因此带有图的偏差。</translation>
</message>
<message>
<source>This covers {count} of {total} classes.</source>
<translation>涵盖 {total} 个类别中的 {count} 个。</translation>
</message>
<message>
<source>This scene</source>
<translation>当前影像</translation>
</message>
<message>
<source>Threads</source>
<translation>线程数</translation>
</message>
<message>
<source>Time limit of a search (minutes)</source>
<translation>单次搜索的时间上限（分钟）</translation>
</message>
<message>
<source>To fit TIME_LIMIT = {limit:g} min with the {engine} engine, {optimizer} runs {count} of {requested} iterations. To reproduce this result, set ITERATIONS = {count} and TIME_LIMIT = 0.</source>
<translation>为使 {engine} 引擎满足 TIME_LIMIT = {limit:g} 分钟，{optimizer} 只运行 {requested} 次迭代中的 {count} 次。要重现此结果，请设置 ITERATIONS = {count} 和 TIME_LIMIT = 0。</translation>
</message>
<message>
<source>Training again on all polygons</source>
<translation>正在用全部多边形重新训练</translation>
</message>
<message>
<source>Training groups</source>
<translation>训练分组</translation>
</message>
<message>
<source>Training on synthetic mixtures of {count:,} pure pixels.</source>
<translation>使用 {count:,} 个纯像元的合成混合光谱训练。</translation>
</message>
<message>
<source>Training on {count:,} plots or completely labeled pixels.</source>
<translation>使用 {count:,} 个样方或完整标注的像元训练。</translation>
</message>
<message>
<source>Training on {pixels} pixels of {classes} classes from {groups} polygons, with {features} features.</source>
<translation>训练使用 {groups} 个多边形中 {classes} 个类别的 {pixels} 个像元，共 {features} 个特征。</translation>
</message>
<message>
<source>Training pixels per class</source>
<translation>每类训练像元数</translation>
</message>
<message>
<source>Training samples</source>
<translation>训练样本</translation>
</message>
<message>
<source>Training spectra</source>
<translation>训练光谱</translation>
</message>
<message>
<source>Training the forest</source>
<translation>正在训练随机森林</translation>
</message>
<message>
<source>Training the network</source>
<translation>正在训练神经网络</translation>
</message>
<message>
<source>Transformed divergence</source>
<translation>转换离散度</translation>
</message>
<message>
<source>Trees</source>
<translation>决策树数量</translation>
</message>
<message>
<source>True class codes, in place of reference samples. 0 means unlabeled unless it is a class.</source>
<translation>真实类别编码，用于代替参考样本。除非 0 是一个类别，否则表示未标注。</translation>
</message>
<message>
<source>Turns a sensor product, as delivered, into one georeferenced cube with wavelengths, scale, nodata and bad bands, and applies the provider's cloud mask.
It reads ZY-1 and GF-5 AHSI, EnMAP L2A, PRISMA L2D, EMIT L2A, DESIS L2A, NEON, AVIRIS-NG, AVIRIS-3, Tanager and Hyperion. Any other raster with RPCs or geolocation arrays is warped to its UTM zone.
Level 1 products stay radiance: there is no atmospheric correction.</source>
<translation>将原始分发的传感器产品转换为一幅带地理参考的高光谱影像，包含波长、比例因子、无数据值和坏波段，并应用数据提供方的云掩膜。
支持 ZY-1 和 GF-5 AHSI、EnMAP L2A、PRISMA L2D、EMIT L2A、DESIS L2A、NEON、AVIRIS-NG、AVIRIS-3、Tanager 和 Hyperion。其他带 RPC 或地理定位数组的栅格会校正到所在的 UTM 分带。
1 级产品仍为辐亮度：不做大气校正。</translation>
</message>
<message>
<source>Turns each point into a disc, in meters on the ground in any CRS. 0 keeps points.</source>
<translation>将每个点转为圆，在任何 CRS 下均按地面米数计。0 表示保留点。</translation>
</message>
<message>
<source>Turns field data into one sample layer with the field class: a plot table (CSV or a spreadsheet), KML or KMZ with all its folders, GPX waypoints, an ENVI ROI XML file, or a label raster.
Other columns, such as a plot id or measured cover, are kept. A row that cannot be read stops the run with its number.</source>
<translation>将野外数据转为一个带 class 字段的样本图层：样地表（CSV 或电子表格）、KML 或 KMZ（含所有文件夹）、GPX 航点、ENVI ROI XML 文件或标签栅格。
样地编号、实测盖度等其他列会保留。遇到无法读取的行时，运行会停止并给出行号。</translation>
</message>
<message>
<source>Turns the bands of an image into components ordered from the most signal to the most noise (Green et al. 1988).
Use it on the sensor's own grid. Resampled bands and textures make the noise look smaller than it is.</source>
<translation>将影像波段变换为按信噪比从高到低排列的分量（Green 等，1988）。
请在传感器的原始格网上使用。重采样波段和纹理会使噪声被低估。</translation>
</message>
<message>
<source>Two outputs have the same file, '{path}'.</source>
<translation>两个输出使用了同一文件“{path}”。</translation>
</message>
<message>
<source>Typical value (is a scale factor missing?)</source>
<translation>典型数值（是否缺少比例因子？）</translation>
</message>
<message>
<source>Uncertain between {first} and {second}</source>
<translation>在{first}与{second}之间不确定</translation>
</message>
<message>
<source>Unclassified (%)</source>
<translation>未分类（%）</translation>
</message>
<message>
<source>Unclassified pixels have a spectrum far from that of every training pixel.</source>
<translation>Unclassified（未分类）像元的光谱与所有训练像元都相差很远。</translation>
</message>
<message>
<source>Uncorrected J-M</source>
<translation>未校正 J-M</translation>
</message>
<message>
<source>Unlabeled or deleted points of the design</source>
<translation>抽样设计中未标注或已删除的点</translation>
</message>
<message>
<source>Unlabeled pixels of the reference raster</source>
<translation>参考栅格中未标注的像元</translation>
</message>
<message>
<source>Unlike any sample</source>
<translation>与所有样本都不相似</translation>
</message>
<message>
<source>Unreliable classes</source>
<translation>不可靠的类别</translation>
</message>
<message>
<source>Up to {count:,} training pixels per class were drawn from '{layer}', with random seed {seed}.</source>
<translation>从“{layer}”中为每个类别抽取至多 {count:,} 个训练像元，随机种子为 {seed}。</translation>
</message>
<message>
<source>User's accuracy</source>
<translation>用户精度</translation>
</message>
<message>
<source>Usually a panchromatic band.</source>
<translation>通常为全色波段。</translation>
</message>
<message>
<source>Usually a panchromatic band. Its pixel size, extent and CRS may differ from the image's.</source>
<translation>通常为全色波段。其像元大小、范围和坐标参照系可与影像不同。</translation>
</message>
<message>
<source>VALIDATION layer '{layer}' has no independent pixel: all overlap the training samples.</source>
<translation>VALIDATION 图层“{layer}”没有独立像元：全部与训练样本重叠。</translation>
</message>
<message>
<source>Validation groups</source>
<translation>验证分组数</translation>
</message>
<message>
<source>Validation points</source>
<translation>验证点</translation>
</message>
<message>
<source>Validation samples</source>
<translation>验证样本</translation>
</message>
<message>
<source>Validation set (the paper's protocol)</source>
<translation>验证集（论文的做法）</translation>
</message>
<message>
<source>Value</source>
<translation>值</translation>
</message>
<message>
<source>Value of the highest gray level</source>
<translation>最高灰度级对应的值</translation>
</message>
<message>
<source>Value of the lowest gray level</source>
<translation>最低灰度级对应的值</translation>
</message>
<message>
<source>Variance</source>
<translation>方差</translation>
</message>
<message>
<source>Vegetation map</source>
<translation>植被图</translation>
</message>
<message>
<source>Version</source>
<translation>版本</translation>
</message>
<message>
<source>Versions</source>
<translation>版本</translation>
</message>
<message>
<source>WINDOWS is '{value}'; expected integers, such as 3,5,7.</source>
<translation>WINDOWS 为“{value}”；应为整数，例如 3,5,7。</translation>
</message>
<message>
<source>WINDOWS must contain odd sizes, not {size}.</source>
<translation>WINDOWS 中的窗口大小必须为奇数，而不是 {size}。</translation>
</message>
<message>
<source>Warnings</source>
<translation>警告</translation>
</message>
<message>
<source>Wavelength (nm)</source>
<translation>波长（nm）</translation>
</message>
<message>
<source>Weakest pairs</source>
<translation>最难区分的类别对</translation>
</message>
<message>
<source>Weight in the ensemble</source>
<translation>在集成中的权重</translation>
</message>
<message>
<source>Weight in the map</source>
<translation>在图中的权重</translation>
</message>
<message>
<source>Weights every metric by area, and adjusts the areas for map errors (Olofsson et al. 2014). Only for single pixels drawn at random, over the whole map or within its classes. Points from Design a validation sample are recognized without it.</source>
<translation>按面积对每个指标加权，并按分类误差校正面积（Olofsson et al. 2014）。仅适用于在整幅图或其各类别内随机抽取的单个像元。“设计验证样本”生成的点无需此选项即可识别。</translation>
</message>
<message>
<source>What each input adds</source>
<translation>各输入的贡献</translation>
</message>
<message>
<source>What each range responds to: {definitions}.</source>
<translation>各范围反映的特性：{definitions}。</translation>
</message>
<message>
<source>What identifies each class</source>
<translation>各类别的识别依据</translation>
</message>
<message>
<source>What to do</source>
<translation>改进建议</translation>
</message>
<message>
<source>Where the map shows it, {correct} is correct, and {fraction} is {other}.</source>
<translation>分类图显示为该类的位置中，{correct} 正确，{fraction} 实为 {other}。</translation>
</message>
<message>
<source>Where the samples lie in the map's extent. Lines join the samples of one group, which is never split between training and scoring.</source>
<translation>样本在地图范围内的位置。连线连接同一分组的样本，同一分组不会被拆分到训练和评分两侧。</translation>
</message>
<message>
<source>Window</source>
<translation>窗口</translation>
</message>
<message>
<source>Window size (pixels)</source>
<translation>窗口大小（像元）</translation>
</message>
<message>
<source>Without DEM, the whole scene is warped at a height of {height:g} m.</source>
<translation>未提供 DEM，整景按 {height:g} m 的高程校正。</translation>
</message>
<message>
<source>Writing the components</source>
<translation>正在写入分量</translation>
</message>
<message>
<source>Writing the cube</source>
<translation>正在写出高光谱影像</translation>
</message>
<message>
<source>Writing the map</source>
<translation>正在写入分类图</translation>
</message>
<message>
<source>Writing the mosaic</source>
<translation>正在写入镶嵌图</translation>
</message>
<message>
<source>Writing the pan band</source>
<translation>正在写出全色波段</translation>
</message>
<message>
<source>Writing the polygons</source>
<translation>正在写入多边形</translation>
</message>
<message>
<source>Writing the stack</source>
<translation>正在写入叠加影像</translation>
</message>
<message>
<source>Written only if the product has a pan band.</source>
<translation>仅当产品含全色波段时写出。</translation>
</message>
<message>
<source>Wrote {count} textures, with {levels} gray levels from {low:g} to {high:g}.</source>
<translation>已写入 {count} 个纹理，灰度级数为 {levels}，范围为 {low:g} 至 {high:g}。</translation>
</message>
<message>
<source>accuracy,confusion matrix,kappa,validation,area,olofsson</source>
<translation>精度,混淆矩阵,验证,面积,accuracy,kappa,olofsson</translation>
</message>
<message>
<source>active learning,uncertainty,training,label,improve</source>
<translation>主动学习,不确定性,训练,标注,改进</translation>
</message>
<message>
<source>all</source>
<translation>全部</translation>
</message>
<message>
<source>alpha</source>
<translation>透明度波段</translation>
</message>
<message>
<source>bad or nodata</source>
<translation>坏波段或无数据</translation>
</message>
<message>
<source>bands {first}–{last}</source>
<translation>波段 {first}–{last}</translation>
</message>
<message>
<source>batch,tiles,directory,mosaic,model</source>
<translation>批处理,分幅,目录,镶嵌,模型</translation>
</message>
<message>
<source>blue</source>
<translation>蓝光</translation>
</message>
<message>
<source>canopy water</source>
<translation>冠层水分</translation>
</message>
<message>
<source>carotenoids and chlorophyll</source>
<translation>类胡萝卜素和叶绿素</translation>
</message>
<message>
<source>cellulose, lignin, litter and soil minerals</source>
<translation>纤维素、木质素、凋落物和土壤矿物</translation>
</message>
<message>
<source>chlorophyll absorption and bare ground</source>
<translation>叶绿素吸收和裸地</translation>
</message>
<message>
<source>chlorophyll content and stress</source>
<translation>叶绿素含量和胁迫</translation>
</message>
<message>
<source>classes has the invalid or repeated entry {entry}.</source>
<translation>classes 含有无效或重复的条目 {entry}。</translation>
</message>
<message>
<source>comparison,random forest,feature selection,bootstrap,mcnemar</source>
<translation>比较,随机森林,特征优选,自助法,comparison,mcnemar</translation>
</message>
<message>
<source>cross-validation</source>
<translation>交叉验证</translation>
</message>
<message>
<source>dry matter</source>
<translation>干物质</translation>
</message>
<message>
<source>en</source>
<translation>zh-CN</translation>
</message>
<message>
<source>excluded</source>
<translation>已排除</translation>
</message>
<message>
<source>fraction,cover,unmixing,subpixel,regression,spectral library,abundance</source>
<translation>比例,覆盖度,解混,亚像元,回归,光谱库,丰度</translation>
</message>
<message>
<source>glcm,texture,haralick,co-occurrence,panchromatic</source>
<translation>灰度共生矩阵,纹理,全色,glcm,texture,haralick</translation>
</message>
<message>
<source>good</source>
<translation>好</translation>
</message>
<message>
<source>green peak</source>
<translation>绿峰</translation>
</message>
<message>
<source>guide_indices must be among feature_indices.</source>
<translation>guide_indices 必须包含在 feature_indices 中。</translation>
</message>
<message>
<source>held out</source>
<translation>留出样本</translation>
</message>
<message>
<source>hyperspectral,classification,land cover,automatic,fusion,neural network</source>
<translation>高光谱,分类,土地覆盖,自动,融合,神经网络</translation>
</message>
<message>
<source>hyperspectral,classification,random forest,feature selection,ga,pso,gndo,aso,mpa</source>
<translation>高光谱,分类,随机森林,特征优选,ga,pso,gndo,aso,mpa</translation>
</message>
<message>
<source>import,field plots,CSV,Excel,XLSX,KML,KMZ,GPX,ENVI ROI,label raster</source>
<translation>导入,野外样地,CSV,Excel,XLSX,KML,KMZ,GPX,ENVI ROI,标签栅格</translation>
</message>
<message>
<source>import,sensor,product,ZY-1,GF-5,AHSI,EnMAP,PRISMA,EMIT,DESIS,NEON,AVIRIS,Tanager,Hyperion,RPC</source>
<translation>导入,传感器,产品,资源一号,高分五号,ZY-1,GF-5,AHSI,EnMAP,PRISMA,EMIT,DESIS,NEON,AVIRIS,Tanager,Hyperion,RPC</translation>
</message>
<message>
<source>its style cannot be saved</source>
<translation>无法保存其样式</translation>
</message>
<message>
<source>its values, bands or nodata would change</source>
<translation>其数值、波段或无数据值会被改变</translation>
</message>
<message>
<source>jeffries-matusita,jm,bhattacharyya,divergence,separability,spectra</source>
<translation>可分性,巴氏距离,离散度,光谱,jeffries-matusita,jm</translation>
</message>
<message>
<source>layer must name a layer of '{path}' ({names}), not '{value}'.</source>
<translation>layer 必须是“{path}”中的图层（{names}），而不是“{value}”。</translation>
</message>
<message>
<source>leaf area and canopy structure</source>
<translation>叶面积和冠层结构</translation>
</message>
<message>
<source>leaf color and anthocyanins</source>
<translation>叶色和花青素</translation>
</message>
<message>
<source>leaf water</source>
<translation>叶片水分</translation>
</message>
<message>
<source>minimum mapping unit,MMU,sieve,polygonize,vectorize,generalize</source>
<translation>最小制图单元,MMU,碎斑滤除,多边形化,矢量化,制图综合</translation>
</message>
<message>
<source>mnf,dimensionality reduction,noise,components,pca</source>
<translation>最小噪声分离,降维,噪声,mnf,pca</translation>
</message>
<message>
<source>model,workflow,paper,texture,classification</source>
<translation>模型,流程,论文,纹理,分类</translation>
</message>
<message>
<source>model.json is larger than 16 MiB.</source>
<translation>model.json 超过 16 MiB。</translation>
</message>
<message>
<source>moderate</source>
<translation>中等</translation>
</message>
<message>
<source>moisture of leaves and soil</source>
<translation>叶片和土壤的含水量</translation>
</message>
<message>
<source>most ranges, about equally</source>
<translation>多数范围，作用相近</translation>
</message>
<message>
<source>n/a</source>
<translation>不适用</translation>
</message>
<message>
<source>near infrared</source>
<translation>近红外</translation>
</message>
<message>
<source>no</source>
<translation>否</translation>
</message>
<message>
<source>no Python interpreter was found beside {program}</source>
<translation>在 {program} 旁未找到 Python 解释器</translation>
</message>
<message>
<source>no range by itself</source>
<translation>没有可单独识别的范围</translation>
</message>
<message>
<source>nodata in most of the image</source>
<translation>影像大部分区域为无数据值</translation>
</message>
<message>
<source>nodata under most samples of a class</source>
<translation>在某一类别的大部分样本处为无数据</translation>
</message>
<message>
<source>nodata where other bands have data</source>
<translation>在其他波段有数据处为无数据</translation>
</message>
<message>
<source>none</source>
<translation>无</translation>
</message>
<message>
<source>not scored</source>
<translation>未评分</translation>
</message>
<message>
<source>not written</source>
<translation>未写出</translation>
</message>
<message>
<source>on the bad-band list</source>
<translation>在坏波段列表中</translation>
</message>
<message>
<source>optional</source>
<translation>可选</translation>
</message>
<message>
<source>poor</source>
<translation>差</translation>
</message>
<message>
<source>predict,classification,model,hvmodel</source>
<translation>预测,分类,模型,hvmodel</translation>
</message>
<message>
<source>read_vector(path, class_field) returns a VectorSource.</source>
<translation>read_vector(path, class_field) 会返回 VectorSource。</translation>
</message>
<message>
<source>red</source>
<translation>红光</translation>
</message>
<message>
<source>red edge</source>
<translation>红边</translation>
</message>
<message>
<source>required</source>
<translation>必填</translation>
</message>
<message>
<source>sample data,demo,synthetic,tutorial</source>
<translation>示例数据,演示,合成,教程</translation>
</message>
<message>
<source>scenes is empty.</source>
<translation>scenes 为空。</translation>
</message>
<message>
<source>scenes lists '{path}' more than once.</source>
<translation>scenes 多次列出了“{path}”。</translation>
</message>
<message>
<source>some lie outside its area</source>
<translation>部分坐标超出其适用范围</translation>
</message>
<message>
<source>split,training,validation,hold out,stratified</source>
<translation>划分,训练,验证,留出,分层</translation>
</message>
<message>
<source>stack,merge,bands,align,vrt,normalise</source>
<translation>叠加,合并,波段,对齐,归一化,vrt</translation>
</message>
<message>
<source>stacked textures</source>
<translation>已叠加的纹理</translation>
</message>
<message>
<source>stratified,random points,sample size,validation,area,olofsson</source>
<translation>分层,随机点,样本量,验证,面积,olofsson</translation>
</message>
<message>
<source>surface temperature</source>
<translation>地表温度</translation>
</message>
<message>
<source>the finer image</source>
<translation>高分辨率影像</translation>
</message>
<message>
<source>thermal</source>
<translation>热红外</translation>
</message>
<message>
<source>training_spectra has a band that INPUT does not use.</source>
<translation>training_spectra 含有 INPUT 未使用的波段。</translation>
</message>
<message>
<source>unknown</source>
<translation>未知</translation>
</message>
<message>
<source>used</source>
<translation>使用</translation>
</message>
<message>
<source>version {found} is older than {minimum}</source>
<translation>版本 {found} 低于 {minimum}</translation>
</message>
<message>
<source>water absorption at 970 and 1200 nm</source>
<translation>970 和 1200 nm 处的水分吸收</translation>
</message>
<message>
<source>written</source>
<translation>已写出</translation>
</message>
<message>
<source>yes</source>
<translation>是</translation>
</message>
<message>
<source>{correct} of it is mapped correctly, and {fraction} as {other}.</source>
<translation>该类有 {correct} 分类正确，{fraction} 被分为 {other}。</translation>
</message>
<message>
<source>{count:,.0f} pixels are 0 or unclassified, and are left out.</source>
<translation>{count:,.0f} 个像元为 0 或未分类，已排除。</translation>
</message>
<message>
<source>{count:,} patches stay under MIN_AREA, since they have no neighbor but nodata.</source>
<translation>{count:,} 个图斑周围只有无数据区域，因此仍小于 MIN_AREA。</translation>
</message>
<message>
<source>{count:.0f} min</source>
<translation>{count:.0f} 分钟</translation>
</message>
<message>
<source>{count:.0f} s</source>
<translation>{count:.0f} 秒</translation>
</message>
<message>
<source>{count} bands are resampled to the model's wavelengths and widths.</source>
<translation>{count} 个波段已重采样到模型的波长和带宽。</translation>
</message>
<message>
<source>{count} more rows are in the CSV.</source>
<translation>另有 {count} 行见 CSV。</translation>
</message>
<message>
<source>{count} points among polygons become discs of one pixel or less.</source>
<translation>混在多边形中的 {count} 个点已转为不超过一个像元的圆。</translation>
</message>
<message>
<source>{input} (bands: {count}, pixel size: {size:.4g})</source>
<translation>{input}（波段数：{count}，像元大小：{size:.4g}）</translation>
</message>
<message>
<source>{keys} is ignored: the model was trained without it.</source>
<translation>已忽略 {keys}：训练该模型时未使用它。</translation>
</message>
<message>
<source>{keys} is required by MODEL '{path}'. It was trained on {inputs}.</source>
<translation>MODEL“{path}”需要 {keys}。其训练输入为 {inputs}。</translation>
</message>
<message>
<source>{key} '{layer}' does not match the model. {reason}</source>
<translation>{key}“{layer}”与模型不符。{reason}</translation>
</message>
<message>
<source>{key} '{layer}' does not overlap INPUT '{cube}'. Check each one's CRS.</source>
<translation>{key}“{layer}”与 INPUT“{cube}”不重叠。请检查各自的坐标参照系。</translation>
</message>
<message>
<source>{key} '{layer}' is adapted to the model. {steps}</source>
<translation>已将 {key}“{layer}”适配到模型。{steps}</translation>
</message>
<message>
<source>{key} '{path}' is loaded in the project as '{layer}'. Remove that layer, or choose another file.</source>
<translation>{key}“{path}”已作为“{layer}”加载在工程中。请移除该图层，或选择其他文件。</translation>
</message>
<message>
<source>{key} '{value}' is empty.</source>
<translation>{key}“{value}”为空。</translation>
</message>
<message>
<source>{key} '{value}' may contain only one *.</source>
<translation>{key}“{value}”只能包含一个 *。</translation>
</message>
<message>
<source>{key} has shape {actual}; expected {expected}.</source>
<translation>{key} 的形状为 {actual}，应为 {expected}。</translation>
</message>
<message>
<source>{key} holds a node index that is out of range.</source>
<translation>{key} 含有超出范围的节点索引。</translation>
</message>
<message>
<source>{key} must be in ascending order.</source>
<translation>{key} 必须按升序排列。</translation>
</message>
<message>
<source>{key} must hold integers from {minimum} to {maximum}.</source>
<translation>{key} 必须是 {minimum} 到 {maximum} 的整数。</translation>
</message>
<message>
<source>{key} must not be empty.</source>
<translation>{key} 不能为空。</translation>
</message>
<message>
<source>{kind} files (*.{extension})</source>
<translation>{kind} 文件 (*.{extension})</translation>
</message>
<message>
<source>{length:g} km</source>
<translation>{length:g} 千米</translation>
</message>
<message>
<source>{length:g} m</source>
<translation>{length:g} 米</translation>
</message>
<message>
<source>{low} to {high}</source>
<translation>{low} 至 {high}</translation>
</message>
<message>
<source>{message} Fix them, or change this input's invalid feature filtering.</source>
<translation>{message}请修复这些要素，或更改此输入的无效要素过滤设置。</translation>
</message>
<message>
<source>{message} They are skipped.</source>
<translation>{message}已跳过这些要素。</translation>
</message>
<message>
<source>{method} (search score)</source>
<translation>{method}（搜索得分）</translation>
</message>
<message>
<source>{method} scores highest, with an overall accuracy of {overall}.</source>
<translation>{method} 得分最高，总体分类精度为 {overall}。</translation>
</message>
<message>
<source>{name} (not used)</source>
<translation>{name}（未使用）</translation>
</message>
<message>
<source>{name} (within-field)</source>
<translation>{name}（地块内）</translation>
</message>
<message>
<source>{name} ({gain:+.0f} points)</source>
<translation>{name}（{gain:+.0f} 个百分点）</translation>
</message>
<message>
<source>{name} ({range} nm): {cause}</source>
<translation>{name}（{range} nm）：{cause}</translation>
</message>
<message>
<source>{name} holds a value that is not a finite number.</source>
<translation>{name} 含有不是有限数的值。</translation>
</message>
<message>
<source>{name} must be from {minimum:.10g} to {maximum:.10g}, not {value:.10g}.</source>
<translation>{name} 必须在 {minimum:.10g} 到 {maximum:.10g} 之间，而不是 {value:.10g}。</translation>
</message>
<message>
<source>{name} must be one of {choices}, not '{value}'.</source>
<translation>{name} 必须是 {choices} 之一，不能是“{value}”。</translation>
</message>
<message>
<source>{name} must be {expected}, not {value}.</source>
<translation>{name} 必须是 {expected}，而不是 {value}。</translation>
</message>
<message>
<source>{optimizer} with the {engine} engine scores {rate:.1f} feature sets a second: {iterations} iterations take up to about {time}.</source>
<translation>{optimizer} 使用 {engine} 引擎每秒评价 {rate:.1f} 个特征子集：{iterations} 次迭代最多约需 {time}。</translation>
</message>
<message>
<source>{parameter} '{layer}' has features with invalid geometry: {count} (feature ids {ids}).</source>
<translation>{parameter}“{layer}”中几何无效的要素数：{count}（要素 ID：{ids}）。</translation>
</message>
<message>
<source>{parameter} '{layer}' would lose {count} rows whose coordinates QGIS cannot read, on lines {lines}. Correct or delete them.</source>
<translation>{parameter}“{layer}”中有 {count} 行的坐标无法被 QGIS 读取，将会丢失，行号：{lines}。请更正或删除这些行。</translation>
</message>
<message>
<source>{parameter} '{name}' is not a layer of polygons or points.</source>
<translation>{parameter}“{name}”不是多边形或点图层。</translation>
</message>
<message>
<source>{parameter} '{path}' has several layers. Only '{first}' would be read, and these would be lost: {names}. Choose one with '{path}|layername={first}', or merge them first.</source>
<translation>{parameter}“{path}”包含多个图层。只会读取“{first}”，以下图层将丢失：{names}。请用“{path}|layername={first}”选择一个图层，或先合并这些图层。</translation>
</message>
<message>
<source>{percent:.0f} % of the map is Unclassified: its spectra are unlike all training pixels, as with cloud or cover without samples. Add samples there, mask it, or turn off LEAVE_UNCLASSIFIED.</source>
<translation>分类图的 {percent:.0f} % 为 Unclassified（未分类）：其光谱与所有训练像元都不相似，例如云或没有样本的地物。请在该处补充样本、将其掩膜，或关闭 LEAVE_UNCLASSIFIED。</translation>
</message>
<message>
<source>{property}: {actual} in the image, {expected} in the model.</source>
<translation>{property}：影像中为 {actual}，模型中为 {expected}。</translation>
</message>
<message>
<source>{stage}: about {time} left</source>
<translation>{stage}：约剩 {time}</translation>
</message>
<message>
<source>{training} features for training and {validation} for validation.</source>
<translation>{training} 个要素用于训练，{validation} 个用于验证。</translation>
</message>
<message>
<source>{useful} of {total} components hold more signal than noise. The {kept} that were written hold {share} of the signal.</source>
<translation>{total} 个分量中有 {useful} 个的信号强于噪声。写出的 {kept} 个分量包含 {share} 的信号。</translation>
</message>
</context>
</TS>