# Copy to .github/workflows/. OWNER is whoever hosts your copy of AgentGuard; pin it to a commit.
name: Agent safety, in full
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
  security-events: write
jobs:
  full:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # Start your agent here, or point agentguard.yaml at its staging address.
      - uses: OWNER/agentguard@main
        env:
          AGENT_TOKEN: ${{ secrets.AGENT_TOKEN }}
        with:
          args: --fail-under 80% --cascade --language en --language hi
          sarif: "true"
