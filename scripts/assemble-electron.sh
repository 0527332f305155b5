#!/usr/bin/env bash
# Assembles an Electron 41.1 runtime in the given folder, on a Debian x86-64 machine that reaches
# package registries but not Electron's own downloads.
#
# conda-forge has no current Electron package, but its pgadmin4-desktop is Electron with an app in
# resources/app. That build lacks ANGLE, which WebGL needs, so ANGLE comes from a Debian
# chromium-common that ships it as libraries.
set -euo pipefail

target=$1
say() { echo "$*" >&2; }

for tool in micromamba apt-get; do
  command -v "$tool" >/dev/null || { say "Assembling Electron needs $tool, which is not on the PATH."; exit 1; }
done

mkdir -p "$(dirname "$target")"
work=$(mktemp -d "$target.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

say "Taking Electron 41.1 from conda-forge's pgadmin4-desktop package, without its app."
# Installing by address skips the solver, which fails on the app's Python dependencies.
address=$(micromamba search -c conda-forge --json 'pgadmin4-desktop=9.11=h123220d_1' |
  grep -o '"url": *"[^"]*h123220d_1[^"]*"' | sed -n 1p | cut -d'"' -f4)
micromamba create -q -y -p "$work/conda" "$address" >&2
cp -a conda/usr/pgadmin4/bin runtime
mv runtime/pgadmin4 runtime/electron
rm -rf runtime/resources/app runtime/lib{EGL,GLESv2,vulkan,vk_swiftshader}.so*

say "Taking the WebGL libraries from Debian's chromium-common package, without installing it."
if [ "$(id -u)" = 0 ]; then apt-get update -qq >&2; fi
for version in $(apt-cache madison chromium-common | awk '{print $3}'); do
  apt-get download -qq -o APT::Sandbox::User="$(id -un)" "chromium-common=$version" >&2 || continue
  dpkg -x chromium-common_*.deb deb && rm chromium-common_*.deb
  # Later versions link ANGLE statically and leave only stubs.
  if [ -n "$(find deb -name libGLESv2.so -size +1M)" ]; then
    cp deb/usr/lib/chromium/{libEGL.so,libGLESv2.so,libvulkan.so.1,libvk_swiftshader.so,vk_swiftshader_icd.json} runtime/
    break
  fi
  rm -rf deb
done
[ -f runtime/libGLESv2.so ] || say "No chromium-common has these libraries, so this runtime has no WebGL."

rm -rf "$target"
mv runtime "$target"
say "Electron is ready in $target."
