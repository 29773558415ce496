BOARD_SOURCES := $(BOARD_DIR)/board.c $(BOARD_DIR)/storage.c
