# `make run ARGS="scene.cub --save"` passes arguments on.

NAME := cub3d
TARGET := $(or $(CARGO_TARGET_DIR),target)

.PHONY: all bonus run test clean fclean re

# Removed first, because a binary that is running cannot be overwritten.
all:
	@.ci/install build
	cargo build --locked --release
	@rm -f $(NAME)
	cp $(TARGET)/release/$(NAME) $(NAME)

# There is one binary, and it has every bonus feature.
bonus: all

run: all
	@.ci/install run ./$(NAME)
	./$(NAME) $(ARGS)

test:
	@.ci/install build
	cargo test --locked --no-run
	@.ci/install test $(TARGET)/debug/$(NAME)
	cargo test --locked

clean:
	cargo clean

fclean: clean
	rm -f $(NAME)

re: fclean
	$(MAKE) all
