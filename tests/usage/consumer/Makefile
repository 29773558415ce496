include $(THUMBKEM_CHECKOUT)/thumbkem.mk

consumer: main.c platform.c $(THUMBKEM_SOURCES)
	$(CC) $(CFLAGS) $(THUMBKEM_CPPFLAGS) $^ -o $@
