# What the two guests' recipes share. Each runs in a scratch folder, and builds into $out.
set -eu
out=$1 shared=$(cd "$(dirname "$0")/shared" && pwd) work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"
cd "$work"

bootstrap() {
    mmdebstrap --aptopt='Acquire::Retries "3"' --dpkgopt='path-exclude=/usr/share/doc/*' \
        --dpkgopt='path-exclude=/usr/share/locale/*' "$@"
}

# Raspberry Pi OS's networking, and busybox for a phone's DHCP.
NETWORKING=network-manager,wpasupplicant,dnsmasq-base,wireless-regdb,iw,iproute2,busybox
# espeak-ng is left for the installer to ask for, but its many dependencies are not.
SYSTEM=systemd,systemd-sysv,dbus,udev,kmod,make,python3,python3-venv,libespeak-ng1,$NETWORKING

# Raspberry Pi's archive has python3-lgpio and python3-rpi-lgpio, and Debian's has not.
# This makes the package python3-$1 in the folder $3, of the modules in the folder $2.
wrap() {
    mkdir -p "deb-$1/DEBIAN" "deb-$1/usr/lib/python3"
    cp -r "$2" "deb-$1/usr/lib/python3/dist-packages"
    printf '%s\n' "Package: python3-$1" 'Version: 0' 'Architecture: all' \
        'Maintainer: jstotem' "Description: $1" >"deb-$1/DEBIAN/control"
    dpkg-deb --build "deb-$1" "$3/python3-$1.deb"
}

wrap_wheel() {
    python3 -m pip install -q --no-deps --no-compile --only-binary=:all: --python-version 3.11 \
        --target "wheel-$1" "$1"
    wrap "$1" "wheel-$1" "$2"
}

# The packages in $1/srv/archive become that system's only source, so it needs no network.
index_archive() (
    cd "$1/srv/archive"
    for deb in *.deb; do
        dpkg-deb --field "$deb"
        printf 'Filename: ./%s\nSize: %s\nSHA256: %s\n\n' \
            "$deb" "$(stat -c %s "$deb")" "$(sha256sum "$deb" | cut -d ' ' -f 1)"
    done >Packages
    echo 'deb [trusted=yes] file:/srv/archive ./' >"$1/etc/apt/sources.list"
)

# Fills extra/ with the stand-ins that Debian does not build: our SPI bus, gpio-sim and the
# interrupt simulator that it needs, and any files named. Standard input is the kernel's source.
stand_ins() {
    top=$1
    shift
    mkdir extra
    printf "$top/%s\n" drivers/gpio/gpio-sim.c drivers/gpio/gpiolib.h kernel/irq/irq_sim.c "$@" >wanted
    tar -xJ -C extra --transform='s|^.*/sound/drivers/|snd-|;s|.*/||' --occurrence -T wanted
    # As a module, it may call only what the kernel exports.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' extra/irq_sim.c
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>extra/irq_sim.c
    cp "$shared/spi-sink.c" extra/
    echo obj-m := $(cd extra && ls *.c | sed 's/c$/o/') >extra/Kbuild
}

files_of() {
    modprobe -C /dev/null -d "$work/image" -S "$version" --show-depends -a "$@" |
        awk '$1 == "insmod" { sub(".*/image/+", "", $2); if (!seen[$2]++) print $2 }'
}

# From kernel $version in image/, the modules in extra/ and the static busybox $1, this makes
# vmlinuz, initrd and lib/modules. The other arguments are more modules to keep.
pack_kernel() {
    busybox=$1
    shift
    cp "image/boot/vmlinuz-$version" "$out/vmlinuz"
    cp extra/*.ko "image/lib/modules/$version/kernel/"
    depmod -b image "$version"
    {
        files_of gpio-sim spi-sink spidev snd-dummy dummy_hcd usb_f_acm cdc-acm autofs4 "$@"
        files_of mac80211_hwsim ccm cmac ctr gcm ghash-generic # Wi-Fi, and WPA2's ciphers
        (cd image && ls lib/modules/*/modules.builtin* lib/modules/*/modules.order)
    } | (cd image && cpio -pdm --quiet "$out")
    depmod -b "$out" "$version"

    mkdir -p initrd/dev initrd/root
    cp "$busybox" initrd/busybox
    {
        echo '#!/busybox sh'
        for file in $(files_of crc32c_generic ext4 nfit nd_pmem); do
            xz -dcf "image/$file" >"initrd/$(basename "$file" .xz)"
            echo "/busybox insmod /$(basename "$file" .xz)"
        done
        echo '/busybox mount -t devtmpfs dev /dev'
        echo 'until [ -e /dev/pmem0 ]; do /busybox sleep 0.1; done'
        echo '/busybox mount -t ext4 /dev/pmem0 /root'
        echo 'exec /busybox switch_root /root /lib/systemd/systemd'
    } >initrd/init
    chmod +x initrd/init
    (cd initrd && find . | cpio -o -H newc --quiet) >"$out/initrd"
}
