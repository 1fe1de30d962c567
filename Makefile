# `make run ARGS="scene.cub --save"` passes arguments on.

NAME := cub3d
TARGET := $(or $(CARGO_TARGET_DIR),target)

.PHONY: all bonus run test test-csharp cross clean fclean re

# The old copy is removed first, because a binary that is running cannot be overwritten.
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

# A failure does not stop the rest, so a machine that lacks a package still runs all that it can.
test:
	@.ci/install build
	cargo test --locked --workspace --no-run
	@.ci/install test $(TARGET)/debug/$(NAME)
	cargo test --locked --workspace --no-fail-fast

# The tests of generated C#. With WILDLING=FOLDER they take the Wildling sample's tables too.
test-csharp:
	@.ci/install csharp
	CUB3D_WILDLING="$(abspath $(WILDLING))" cargo test --locked --workspace --test cli -- \
		--ignored csharp:: $(if $(WILDLING),,--skip wildling)

# Lints the code for Windows and macOS, from any system.
cross:
	@.ci/install build
	.ci/cross

clean:
	cargo clean

fclean: clean
	rm -f $(NAME)

re: fclean
	$(MAKE) all
