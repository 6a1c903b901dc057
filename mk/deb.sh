#!/bin/sh
# Usage: deb.sh STAGE VERSION FOLDER
# Packs the files installed under STAGE/debian/memleak into FOLDER/memleak_VERSION_ARCH.deb.
set -eu
umask 022

stage=$1 version=$2 folder=$3
root=$stage/debian/memleak
architecture=$(dpkg --print-architecture)
maintainer="${DEBFULLNAME:-memleak} <${DEBEMAIL:-root@localhost}>"

strip --strip-unneeded "$root"/usr/bin/* "$root/usr/lib/libmi.so"
gzip -9n "$root"/usr/share/man/man*/*

# dpkg-shlibdeps insists on a source package around it.
printf 'Source: memleak\n\nPackage: memleak\nArchitecture: any\n' >"$stage/debian/control"
mkdir "$root/DEBIAN"
depends=$(cd "$stage" && dpkg-shlibdeps -O debian/memleak/usr/bin/* debian/memleak/usr/lib/*.so)

# libunwind is loaded at run time, where dpkg-shlibdeps cannot see it.
cat >"$root/DEBIAN/control" <<END
Package: memleak
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}, libunwind8
Section: devel
Priority: optional
Description: leak finder and heap profiler for unmodified programs
 Records every allocation of a process tree with its stack, sorts the live
 blocks into lost and reachable ones, and shows what grew and what holds it.
END
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

dpkg-deb --root-owner-group --build "$root" "$folder/memleak_${version}_$architecture.deb"
