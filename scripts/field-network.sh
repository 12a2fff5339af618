# Part of install.sh. It joins the Pi's own access point and its Ethernet port into one network, from the next boot on.
profiles=/etc/NetworkManager/system-connections
avahi=/etc/avahi/avahi-daemon.conf

check_network() {
  printf '%s\n' "$country" | grep -Eqx '[A-Z]{2}' || fail "Give the Wi-Fi's country as two capitals: --field-network GB"
  [ -d $profiles ] || fail "The field's network needs NetworkManager, as Raspberry Pi OS has it."
  has dnsmasq || fail "The field's network needs dnsmasq. First: sudo apt install dnsmasq-base iw"
  printf "A password for the Pi's Wi-Fi: " >&2
  IFS= read -r password || true
  # NetworkManager's files give a backslash, and a space at either end, another meaning.
  case "$password" in
    *\\* | " "* | *" ") fail "The password may have no backslash, and no space at either end." ;;
  esac
  printf '%s\n' "$password" | LC_ALL=C grep -Eqx '[ -~]{8,63}' || fail "The password needs 8 to 63 plain letters, digits or signs."
}

profile() { install -m 600 /dev/stdin "$profiles/aftermath-$1.nmconnection"; }

set_up_network() {
  profile field <<END
[connection]
id=aftermath-field
type=bridge
interface-name=field0
autoconnect-retries=0

[bridge]
stp=false

[ipv4]
method=manual
address1=10.42.0.1/22

[ipv6]
method=disabled
END

  # Small Wi-Fi boards have only WPA2 on 2.4 GHz. With protected management frames, an older Pi starts no access point.
  profile wifi <<END
[connection]
id=aftermath-wifi
type=wifi
interface-name=wlan0
master=field0
slave-type=bridge
autoconnect-priority=200
autoconnect-retries=0

[wifi]
mode=ap
band=bg
ssid=Aftermath

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk=$password
END

  # The cable is tried as a router's first, so that at home the Pi gets the internet and hands out no address there.
  profile router <<END
[connection]
id=aftermath-router
type=ethernet
interface-name=eth0
autoconnect-priority=200
autoconnect-retries=1

[ipv4]
method=auto
dhcp-timeout=20
may-fail=false
END

  profile outdoor <<END
[connection]
id=aftermath-outdoor
type=ethernet
interface-name=eth0
master=field0
slave-type=bridge
autoconnect-priority=100
END

  ! has raspi-config || raspi-config nonint do_wifi_country "$country"
}

has_network() { [ -e $profiles/aftermath-wifi.nmconnection ] || [ -e /etc/systemd/system/aftermath-network.service ]; }

# The parts that come with the program, which every upgrade renews.
renew_network() {
  install -d /var/lib/misc
  install -m 644 "$new/systemd/aftermath-network.service" /etc/systemd/system
  systemctl daemon-reload
  systemctl enable --quiet aftermath-network
  systemctl try-restart aftermath-network
  # Avahi is given the name itself, because cloud-init may put the Imager's hostname back at each boot.
  if [ -e $avahi ] && ! grep -qx host-name=referee $avahi; then
    sed -i -e '/^host-name=/d' -e '/^\[server\]/a host-name=referee' $avahi
    systemctl try-restart avahi-daemon
  fi
}

# Tells the daemon the password, for the code that joins the Wi-Fi. A club's own entry stays unless a new one was typed.
note_wifi() {
  if [ -z "$country" ]; then
    ! grep -q '^wifi:' $config || return 0
    password=$(sed -n 's/^psk=//p' $profiles/aftermath-wifi.nmconnection 2>/dev/null) || return 0
  fi
  [ -n "$password" ] || return 0
  printf %s "$password" | node dist/note-wifi.js $config Aftermath
  # A new password holds from the next boot, but one from an earlier installation holds now.
  [ -n "$country" ] || systemctl restart aftermath
}
