# make flash ID=h07 ADDRESS=7 KEY=...   flashes a helmet for a shared radio. Enrolling it gives the whole command
# make flash ID=h07                     flashes one that talks in text lines
# make ID=h07                           only builds helmet.hex, in $(OUT)
# make station PORT=/dev/ttyUSB0        sets the base station's channel and power, while its SET pin is held low

PORT = /dev/ttyACM0
BAUD = 9600
CHANNEL = 1
# 8 dBm, or 6.3 mW. Leave it empty for a radio that is no HC-12.
POWER = 4
# Two lithium-ion cells in series.
EMPTY_MV = 6800
FULL_MV = 8400
CAPACITY = 40
# Where a new board starts counting its boots, so that it does not repeat those of the board that it replaces.
FIRST_BOOT := $(shell expr $$(date +%s) % 100000)
ifndef OUT
OUT := $(shell mktemp -d)
endif

BOARD = pins.c storage.c radio.c
SOURCES = main.c show.c saved.c clock.c $(BOARD) $(wildcard ../client/*.c)
CFLAGS = -mmcu=atmega328p -std=c99 -Os -Wall -Wextra -Werror -pedantic -I. -I../client \
	-ffunction-sections -fdata-sections -Wl,--gc-sections
SETTINGS = -DF_CPU=16000000UL -DBAUD=$(BAUD)UL -DHELMET_ID='"$(ID)"' -DFIRST_BOOT=$(FIRST_BOOT)UL \
	-DEMPTY_MV=$(EMPTY_MV)L -DFULL_MV=$(FULL_MV)L -DAM_CAPACITY=$(CAPACITY) -DAM_BY_MAX=3
THREE_DIGIT_CHANNEL = $(shell printf %03d '$(CHANNEL)')

ifeq ($(KEY)$(ADDRESS),)
SOURCES += link_lines.c
else
SOURCES += link_radio.c
SETTINGS += -DRADIO_ADDRESS=$(ADDRESS) -DRADIO_KEY='$(shell echo '$(KEY)' | sed 's/../0x&,/g')' \
	-DRADIO_CHANNEL='"$(THREE_DIGIT_CHANNEL)"' -DRADIO_POWER='"$(POWER)"'
endif

comma := ,
check = @echo '$(1)' | LC_ALL=C grep -Eqx '$(2)' || { echo '$(3)' >&2; exit 1; }
NO_ID = Give the helmet an id of 1 to 16 of a-z, 0-9 and "-", as in: make ID=h07
NO_KEY = Give both ADDRESS (1 to 250) and KEY (32 hex digits), exactly as enrolling the helmet showed them.

.PHONY: build flash station radio-settings
.DEFAULT_GOAL = build

radio-settings:
	$(call check,$(CHANNEL),[1-9][0-9]?|100,CHANNEL is a number from 1 to 100.)
	$(call check,$(POWER),[1-8]?,POWER is a number from 1 to 8.)

# Always a whole build: it takes a second, and no helmet can get the id of the one before it.
build: radio-settings
	$(call check,$(ID),[a-z0-9-]{1$(comma)16},$(NO_ID))
	$(call check,$(ADDRESS) $(KEY), |([1-9][0-9]?|1[0-9][0-9]|2[0-4][0-9]|250) [0-9a-f]{32},$(NO_KEY))
	@mkdir -p '$(OUT)'
	@avr-gcc $(CFLAGS) $(SETTINGS) $(SOURCES) $(LDFLAGS) -o '$(OUT)/helmet.elf'
	avr-objcopy -O ihex -R .eeprom '$(OUT)/helmet.elf' '$(OUT)/helmet.hex'
	avr-size '$(OUT)/helmet.elf'

# The image holds the key, so it is not left behind.
flash: build
	avrdude -p atmega328p -c arduino -b 115200 -P '$(PORT)' -D -U 'flash:w:$(OUT)/helmet.hex:i'; \
		status=$$?; rm '$(OUT)/helmet.elf' '$(OUT)/helmet.hex'; exit $$status

station: radio-settings
	@exec 3<>'$(PORT)' && stty $(BAUD) raw -echo min 0 time 5 <&3 && \
	for command in AT+C$(THREE_DIGIT_CHANNEL) AT+P$(POWER); do \
		printf $$command >&3; \
		head -c 64 <&3 | grep -a OK || { echo 'The radio does not answer. Join its SET pin to GND.' >&2; exit 1; }; \
	done
