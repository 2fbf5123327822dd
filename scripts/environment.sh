# Sourced by the other scripts. Installs what is missing, and sets up a QGIS with a temporary profile.
#
#   HYPERVEG_QGIS     "conda", "debian", or "none" for the Python of .python-version without QGIS.
#                     By default conda, if micromamba, mamba or conda is on PATH.
#   HYPERVEG_ENV      Where the conda environment of QGIS is kept.
#   HYPERVEG_NUMPY    With "none": "latest" selects the latest NumPy, even if Numba does not accept it yet.
#   HYPERVEG_UPGRADE  If set, upgrades the PyPI packages of an existing environment.
#
# Sets $root (the checkout), $scratch (deleted on exit), $python and $QGIS_PROCESS.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
conda_tool=$(type -P micromamba || type -P mamba || type -P conda || true)
cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/hyperveg

install_debian_packages() {
    local missing=() package sudo=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing Debian's packages, for all users of this machine: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Activates $CONDA_PREFIX, after creating it with the given packages if it is missing.
activate_conda_environment() {
    local subcommand=create hook
    if [ ! -e "$CONDA_PREFIX/.hyperveg-ready" ]; then
        echo "Installing from conda-forge into $CONDA_PREFIX: $*" >&2
        [ ! -d "$CONDA_PREFIX/conda-meta" ] || subcommand=install
        "${conda_tool:?micromamba, mamba or conda is required}" $subcommand -y -q -p "$CONDA_PREFIX" \
            --override-channels -c conda-forge "$@" >&2
        touch "$CONDA_PREFIX/.hyperveg-ready"
    fi
    export PATH=$CONDA_PREFIX/bin:$PATH
    set +u
    for hook in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$hook"; done
    set -u
    python=$CONDA_PREFIX/bin/python
}

# Runs `pip install --upgrade` once for each distinct argument list.
install_pypi_packages() {
    local stamp_file
    stamp_file=$CONDA_PREFIX/.hyperveg-pip-$(cksum <<<"$*" | cut -d ' ' -f 1)
    [ ! -e "$stamp_file" ] || [ -n "${HYPERVEG_UPGRADE:-}" ] || return 0
    echo "Installing from PyPI: $*" >&2
    PIP_ROOT_USER_ACTION=ignore "$python" -m pip install -q --upgrade "$@" >&2
    touch "$stamp_file"
}

use_conda() {
    export CONDA_PREFIX=${HYPERVEG_ENV:-$cache_directory/qgis-3.44}
    activate_conda_environment qgis=3.44 python=3.12 scipy numba matplotlib-base jinja2 \
        scikit-image pytest bandit pip setuptools wheel
    # Users get scikit-learn from PyPI, which is ahead of conda-forge.
    install_pypi_packages scikit-learn pytest-xdist ruff mypy
    export QGIS_PROCESS=$CONDA_PREFIX/bin/qgis_process
}

use_python_without_qgis() {
    local python_version
    python_version=$(<"$root/.python-version")
    export CONDA_PREFIX=$cache_directory/python-$python_version
    # GDAL has no wheel on PyPI.
    activate_conda_environment "python=$python_version" gdal libgdal-hdf5 libgdal-netcdf pip
    install_pypi_packages numpy scipy scikit-learn threadpoolctl matplotlib jinja2 numba \
        distributed scikit-image pytest pytest-xdist setuptools wheel
    install_pypi_packages --no-deps --target "$CONDA_PREFIX/latest-numpy" numpy
    [ "${HYPERVEG_NUMPY:-}" != latest ] || PYTHONPATH=$CONDA_PREFIX/latest-numpy
}

use_debian() {
    if ! type -P apt-get >/dev/null; then
        echo "This script needs micromamba, mamba, conda or apt-get to install QGIS." >&2
        exit 1
    fi
    install_debian_packages qgis python3-qgis python3-gdal python3-sklearn python3-scipy python3-numba \
        python3-matplotlib python3-jinja2 python3-skimage python3-pytest python3-pytest-xdist \
        python3-pip python3-setuptools python3-wheel
    # Embedded in QGIS, Python takes its libraries from the first python3 on PATH.
    export PATH=/usr/bin:$PATH PYTHONPATH=/usr/share/qgis/python/plugins
    python=/usr/bin/python3
    QGIS_PROCESS=$(type -P qgis_process.bin || type -P qgis_process)
    export QGIS_PROCESS
}

case ${HYPERVEG_QGIS:-${conda_tool:+conda}} in
conda) use_conda ;;
none) use_python_without_qgis ;;
*) use_debian ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A checkout may have any name, but QGIS, Python and mypy need it to be "hyperveg".
mkdir "$scratch/plugins"
ln -s "$root" "$scratch/plugins/hyperveg"
export PYTHONPATH=$scratch/plugins${PYTHONPATH:+:$PYTHONPATH} QGIS_PLUGINPATH=$scratch/plugins
export QGIS_CUSTOM_CONFIG_PATH=$scratch/profile XDG_RUNTIME_DIR=$scratch QT_QPA_PLATFORM=offscreen
# The activation scripts of conda-forge let PROJ download datum grids.
export PROJ_NETWORK=OFF
