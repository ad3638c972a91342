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
