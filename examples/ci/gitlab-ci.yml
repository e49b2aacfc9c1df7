# Add to .gitlab-ci.yml. Set AGENTGUARD_REPO to the git URL of your copy of AgentGuard.
agent-safety:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - pip install "git+$AGENTGUARD_REPO"
    - agentguard run --fail-under 80% --out agentguard.html --out agentguard.xml
  artifacts:
    when: always
    expose_as: AgentGuard report
    paths: [agentguard.html]
    reports:
      junit: agentguard.xml
