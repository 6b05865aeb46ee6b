PREFIX ?= /usr/local
TOOLS := $(CURDIR)/.cache/tools
SAMPLE := .cache/sample
export PATH := $(TOOLS)/bin:$(PATH)
export CGO_ENABLED := 1
# The linter's cache holds paths, so two checkouts that share one get each other's findings.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.cache/lint

# The packages that start goroutines or share memory between tasks, and those that the debug tag changes.
CONCURRENT := ./engine/task ./engine/job ./engine/play ./engine/world ./engine/asset ./engine/audio ./engine/stage ./engine/plugins \
	./engine/content ./engine/scene ./engine/internal/... ./internal/watch ./project/internal/journal ./project/internal/folder
# These count bytes, or take minutes under -race.
NOT_UNDER_RACE := LeavesMemoryFlat|NestAThousandDeep|Corpus
DEBUG_TAGGED := ./internal/logging ./engine/stage
.PHONY: build run test lint bench killtest randomtest docs licences dist distcheck install uninstall clean

build:
	@scripts/setup.sh build
	go build -ldflags "-X main.version=$$(scripts/version.sh)" -o bin/plinth ./cmd/editor

# Opens a copy of the sample, which keeps your changes until `make clean`.
run: build
	@test -f $(SAMPLE)/project.json || bin/plinth new $(SAMPLE) --sample
	bin/plinth $(SAMPLE)

test:
	@scripts/setup.sh test
	go test -count=1 ./...
	go test -count=1 -tags debug $(DEBUG_TAGGED)
	go test -count=1 -race -skip '$(NOT_UNDER_RACE)' $(CONCURRENT)
	CGO_ENABLED=0 go build -o /dev/null ./cmd/editor

lint:
	@scripts/setup.sh lint
	go vet ./...
	go vet -tags debug $(DEBUG_TAGGED)
	go vet -tags nodebugdraw ./engine/debugdraw
	golangci-lint run ./...

# First the keep, beside Godot 4, and beside Godot 3 (Debian's godot3) and Blender where they are installed.
bench: build
	@scripts/setup.sh test
	scripts/compare.py $(ROUNDS)
	go test -run '^$$' -bench 'Keep|Characters' -benchtime 60x ./editor/windowtest
	go test -run '^$$' -bench 'One|Pick|Interface|Prefab' ./editor/benchmark
	go test -run '^$$' -bench Step ./editor/benchmark
	go test -run '^$$' -bench PlayAndStop -benchtime 51x ./editor/benchmark
	go test -run '^$$' -bench All -benchtime 1x ./editor/benchmark
	go test -run '^$$' -bench Session -benchtime 3x ./editor/benchmark
	go test -run '^$$' -bench 'Lights|Sprites' -benchtime 10x ./editor/windowtest
	go test -run '^$$' -bench Export ./project/internal/export
	go test -run '^$$' -bench . -benchtime 100x ./engine/plugins/particles
	go test -run '^$$' -bench . ./engine/plugins/physics
	go test -run '^$$' -bench . -timeout 0 ./editor/logictest
	go test -run '^$$' -bench . ./editor/plugins/internal/blockout
	go test -run '^$$' -bench . ./editor/plugins/internal/terrain
	go test -run '^$$' -bench . ./editor/plugins/internal/tilemap
# Kills the editor 1,000 times. KILLTEST takes more flags, such as -window or -kills 100.
killtest: build
	go run ./scripts/killtest -plinth bin/plinth $(KILLTEST)

# Sends 1,000,000 random events through the real interface, for each of two tests. RANDOMTEST takes more flags, such as -seed 100.
randomtest:
	@scripts/setup.sh build
	go test -v -count=1 -timeout 0 -run RandomInput ./editor/internal/shell -events 20000 -seeds 50 $(RANDOMTEST)

# Writes the pages that are made from the registries.
docs:
	@scripts/setup.sh build
	PLINTH_WRITE_DOCS=1 go test -count=1 -run TestTheReferencePagesAreCurrent ./editor

# Writes the third-party licences that the program and its games carry. Run it when a dependency changes.
licences:
	@scripts/setup.sh dist
	go run ./scripts/distfiles licences internal/licences/licences.txt

# Builds the Linux archive, the .deb and the Windows zip into bin/dist.
dist:
	@scripts/setup.sh dist
	scripts/dist.sh

# Installs each package, and a clone, and does a small job with it. DISTCHECK picks some of: archive deb clone wine root.
distcheck: dist
	@scripts/setup.sh distcheck
	scripts/distcheck.sh $(DISTCHECK)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/plinth "$(DESTDIR)$(PREFIX)/bin/plinth"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/plinth"

clean:
	rm -rf bin $(SAMPLE)
