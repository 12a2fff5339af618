# Aftermath Referee's config. Everything works without one: the screens have Settings.
# A setting that is given here is fixed, and the screens cannot change it.
# Each setting is shown with its default, or as an example where it has none. Remove the "# " to change it.
# Use it with:  aftermath serve --config FILE

# The campaign's folder. The database in it is aftermath.db.
# data: /var/lib/aftermath        # default: ~/.local/share/aftermath

# The address of both listeners. 0.0.0.0 is every network that this machine is on.
# host: 0.0.0.0

http:
  # port: 8080
# The Wi-Fi that phones join, for the code that joins it. `install.sh --field-network` sets this.
# wifi: { name: Clubhouse, password: "from your router" }

log:
  # level: info                   # debug, info, warn or error

backups:
  # keep: 10                      # made after a mission, and as many again made by hand
  # Another disk, for a copy of each and of the game as it goes. An installed Pi uses a stick labelled AFTERMATH here:
  # secondFolder: /media/aftermath

mqtt:
  # port: 1883                    # of the daemon's own broker
  # An outside broker, used instead of its own:
  # broker: mqtts://base.local:8883
  # username: referee
  # password: from-your-broker
  # clientId: aftermath-referee
  # ca: /etc/aftermath/ca.pem
  # cert: /etc/aftermath/referee.pem
  # key: /etc/aftermath/referee.key
# Base stations and wired taggers. `aftermath ports` lists the stable names.
serial:
  # - { path: /dev/serial/by-path/platform-xhci-hcd.0-usb-0:1:1.0-port0, kind: radio, channel: 1, baud: 9600 }
  # - /dev/serial/by-id/usb-FTDI_FT232R_USB_UART_A50285BI-if00-port0 # text lines, at 115200 baud
  # - { path: /dev/rfcomm0, kind: brx, helmet: brx-1 }
# The Uno helmets and infrared gateways. docs/helmets.md explains each.
helmets:
  # formats: [milestag-2, nerf]   # the kinds of gun that count; by default all
  # region: europe                # or australia, us or elsewhere: how an HC-12 may be set
# Printouts. docs/config.md explains each.
printing:
  # paper: a4                     # or letter, or roll for an 80 mm receipt printer
  # printer: camp                 # a name from `lpstat -e`; by default there is none
  # server: /run/cups/cups.sock   # or host:port
  # atClose: off                  # or mission, report or slips: printed when a mission closes
  # patienceSeconds: 180          # before a job that has not finished is shown as trouble
# House rules. A mission keeps those that it started under. docs/rules.md explains each.
rules:
  # startingHits: 3
  # pointBudget: none
  # shieldRegenSeconds: off
  # aceEmptiesAmmo: true
  # healingAttempts: per-patient  # or per-healer
  # aceFillsNewMaximum: true
  # crewRespawnSeconds: 30
  # echoMs: 50
  # hitGraceMs: 0
  # ricochetsCount: false         # hits from the wearer's own gun
  # overdueMinutes: 15            # for the walk back to base camp
  # dazeSeconds: 5                # L.A.F.F.S.
  # slumpSeconds: 30              # L.A.F.F.S.
  # skirmishHits: 5               # the rest are Skirmish's
  # skirmishLives: none
  # respawnSeconds: 20            # or off, for a marshal's tap
  # respawnImmuneSeconds: 2
  # friendlyFire: false
  # scoreToWin: none
  # skirmishTeams: 2
# The club's own gear and prices, laid over the rulebook's. These are all examples.
catalogue:
  # armour:
  #   flak-jacket: { points: 40, damagedOn: Q }
  #   scrap-plate: { name: Scrap plate, slot: body, absorbs: 2, damagedOn: 10, points: 15, needs: a breastplate }
  # weapons:
  #   sniper-rifle: { points: 30 }
  #   crossbow: { name: Crossbow, grade: poor, disabledOn: Q, aliases: [Arbalest] }
  #   mini-gun: false             # removed; refused while anybody owns one
  # kits:
  #   surgery-kit: { name: Surgery kit, skill: medical, cards: 3, usedUp: false, points: 60 }
  # grades: { poor: J, average: K, excellent: A }
  # skills:
  #   medical: [10, 25, 50]
