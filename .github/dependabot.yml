version: 2
updates:
  - package-ecosystem: pip
    directory: /
    schedule:
      interval: weekly
    versioning-strategy: increase-if-necessary
    groups:
      langgraph: # these must move together
        patterns: ["langgraph*", "langchain-core"]

  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly

  - package-ecosystem: npm
    directory: /web
    schedule:
      interval: monthly
    groups:
      site:
        patterns: ["*"]
    ignore:
      - dependency-name: pyodide # its Python must fit the wheels: see docs/site.md
        update-types: ["version-update:semver-major"]
