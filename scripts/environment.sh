# shellcheck shell=bash
# Sourced by the other scripts: makes conda-forge environments, even when the shell starts with no variables at all.

export PATH
[[ -n ${HOME:-} ]] || HOME=$(unset HOME && echo ~)
[[ -w $HOME ]] || HOME=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && mkdir -p build/home && echo "$PWD/build/home")
export HOME

cache=${XDG_CACHE_HOME:-$HOME/.cache}
# A copy of the file that an environment was made from, written once it is complete.
environment_stamp=made-from.yml

die() {
    echo "$*" >&2
    exit 1
}

# Prints the path of micromamba, mamba or conda. If there is none, downloads micromamba from its makers.
package_manager() {
    local name own=$cache/highground/micromamba
    local release=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
    for name in micromamba mamba conda; do
        type -P "$name" && return
    done
    if [[ ! -x $own ]]; then
        echo "Downloading micromamba" >&2
        mkdir -p "$(dirname "$own")"
        if type -P curl >/dev/null; then curl -fsSL -o "$own.part" "$release"; else wget -q -O "$own.part" "$release"; fi ||
            die "Cannot download $release. Install micromamba, mamba or conda, and run this again."
        chmod +x "$own.part"
        mv "$own.part" "$own"
    fi
    echo "$own"
}

# ensure_environment FOLDER FILE
# Makes the folder hold exactly the packages of the file. A symbolic link is the user's own environment and is left alone.
ensure_environment() (
    folder=$1 file=$2
    is_current() { [[ -f $folder/$environment_stamp && $(<"$folder/$environment_stamp") == "$(<"$file")" ]]; }
    if [[ -L $folder ]] || is_current; then return; fi
    [[ $(uname -sm) == "Linux x86_64" ]] || die "These scripts need Linux on x86-64. For plain CMake, see docs/building.md."

    mkdir -p "$cache/highground"
    exec 9>"$cache/highground/install.lock"
    flock 9
    if is_current; then return; fi

    manager=$(package_manager) || exit
    echo "Installing the packages of $file into $folder" >&2
    rm -rf "$folder"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env create --quiet --prefix "$folder" --file "$file" >&2 ||
        die "$manager could not install the packages of $file"
    cp "$file" "$folder/$environment_stamp"
)
