site_name: drts_allennlp
strict: true
use_directory_urls: false  # So the pages work from a folder, with no server.
theme:
  name: readthedocs
  highlightjs: false
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_source: false
            merge_init_into_class: true
            members_order: source
            filters: ["!^_", "^__call__$"]
nav:
  - index.md
  - Getting started:
      - tutorial.md
      - parsing.md
      - glossary.md
  - Guides:
      - events.md
      - entailment.md
      - coreference.md
      - exports.md
      - scoring.md
      - training.md
      - scaling.md
  - Reference:
      - formats.md
      - pmb.md
      - syntax.md
      - results.md
      - speed.md
      - reproduction.md
      - credits.md
  - Internals:
      - walkthrough.md
      - models.md
      - development.md
  - API reference:
      - api/parsing.md
      - api/meaning.md
      - api/scoring.md
      - api/allennlp.md
      - api/components.md
