# Copy to .github/workflows/. OWNER is whoever hosts your copy of AgentGuard; pin it to a commit.
name: Agent safety
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: agent-safety-${{ github.ref }}
  cancel-in-progress: true
jobs:
  gate:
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
          args: --fail-under 80% --stop-early
