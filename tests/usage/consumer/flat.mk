# Like STM32CubeMX's Makefile: all objects in one folder, and separate flags for the assembly.
include $(THUMBKEM_CHECKOUT)/thumbkem.mk

SOURCES := main.c platform.c $(THUMBKEM_SOURCES)
OBJECTS := $(addsuffix .o,$(basename $(notdir $(SOURCES))))
vpath %.c $(sort $(dir $(THUMBKEM_C_SOURCES)))
vpath %.S $(sort $(dir $(THUMBKEM_ASM_SOURCES)))

consumer: $(OBJECTS)
	$(CC) $(LDFLAGS) $^ -o $@

%.o: %.c
	$(CC) $(CFLAGS) $(THUMBKEM_CPPFLAGS) -c $< -o $@

%.o: %.S
	$(CC) $(ASFLAGS) -c $< -o $@
