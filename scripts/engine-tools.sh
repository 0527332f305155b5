#!/usr/bin/env bash
# Installs what `npm run test:engines` needs: Godot and a C compiler from Debian, and QuickJS and .NET from conda-forge.
set -euo pipefail

prefix=${ALIBI_ENGINE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/alibi-studio/engine-tools}

if [ ! -x "$prefix/bin/qjs" ] || [ ! -x "$prefix/lib/dotnet/dotnet" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "QuickJS and .NET come from conda-forge, through micromamba, which is not on the PATH." >&2
    echo "With conda instead: conda create -p '$prefix' -c conda-forge quickjs=2025.09.13 dotnet-sdk=8" >&2
    exit 1
  fi
  echo "Installing QuickJS and .NET into $prefix" >&2
  mkdir -p "$(dirname "$prefix")"
  micromamba create -q -y -p "$prefix" -c conda-forge quickjs=2025.09.13 dotnet-sdk=8 >&2
fi
"$(dirname "$0")/system-packages.sh" build-essential cmake godot3-server
