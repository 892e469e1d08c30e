project:
  type: website
  output-dir: _docs
  render: ["**/*.ipynb"]
format:
  html:
    theme: cosmo
    toc: true
    html-math-method: mathml
    code-overflow: wrap
    tbl-colwidths: false
website:
  title: objdisc
  page-navigation: true
  search: true
  sidebar:
    style: docked
    collapse-level: 1
    contents:
      - index.ipynb
      - section: Guide
        contents:
          - guide/quickstart.ipynb
          - guide/recipes.ipynb
          - guide/commands.ipynb
          - guide/scaling.ipynb
          - guide/results.ipynb
          - guide/contributing.ipynb
      - {section: 1. Data, contents: 1_data/*}
      - {section: 2. Perception, contents: 2_perception/*}
      - {section: 3. Retrieval, contents: 3_retrieval/*}
      - {section: 4. Evaluation, contents: 4_evaluation/*}
      - {section: 5. Discovery, contents: 5_discovery/*}
      - {section: 6. Experiments, contents: 6_experiments/*}
      - {section: 7. Interface, contents: 7_interface/*}
