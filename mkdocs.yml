site_name: Kibitz
site_dir: build/manual
use_directory_urls: false
strict: true
theme:
  name: readthedocs
  highlightjs: false
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            show_source: false
            show_root_heading: true
            show_root_full_path: false
            show_bases: false
            separate_signature: true
nav:
  - index.md
  - Guides:
      - guides/player.md
      - guides/publisher.md
      - guides/programmer.md
  - The games:
      - touria.md
      - rajas.md
      - race.md
      - solo.md
      - roads.md
      - editions.md
      - strategy.md
  - Reference:
      - app.md
      - commands.md
      - library.md
      - api.md
      - files.md
      - following.md
      - best.md
      - reasons.md
      - explain.md
      - review.md
      - odds.md
      - matches.md
      - puzzles.md
      - publishing.md
      - editing.md
      - questions.md
      - models.md
      - openspiel.md
      - german.md
  - Internals:
      - architecture.md
      - race-search.md
      - road-search.md
      - table-engine.md
      - proofs.md
      - benchmarks.md
