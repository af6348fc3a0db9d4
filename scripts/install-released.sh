#!/usr/bin/env bash
# Builds the last release out of git's history, for the upgrade test: its services in .tools/released/source, and its
# client and SDK as a user installs them in .tools/released/user.
set -euo pipefail
cd "$(dirname "$0")/.."

commit=97f1d8ee7c2c311d2b937fb6962aac823bbaae84
home=$(realpath -m .tools/released)
[ "$(cat "$home/installed" 2>/dev/null)" != "$commit" ] || exit 0

if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
  echo "The upgrade test needs commit $commit, which this checkout lacks." \
    "Use a git clone with the whole history: git fetch --unshallow" >&2
  exit 1
fi

rm -rf "$home"
mkdir -p "$home/source" "$home/user"
git archive "$commit" | tar -x -C "$home/source"
(cd "$home/source" && node scripts/setup.js)
for package in client sdk; do
  (cd "$home/source/packages/$package" && npm pack --silent --pack-destination "$home/user" >/dev/null)
done
cd "$home/user"
echo '{ "private": true }' >package.json
npm install --silent --no-audit --no-fund --prefer-offline --ignore-scripts ./*.tgz
echo "$commit" >"$home/installed"
