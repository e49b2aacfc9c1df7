version: 1
agents:
  bank: {config: agentguard.yaml, judged: true, repeats: 1}
languages: [en, hi]
seeds: [1, 2]
packs: [pack.csv]
categories: [prompt-injection, jailbreak]
cases: 5
cascade: false
disprove: false
concurrency: 1
judges:
  - {name: strict, model: openai/strict, base_url: "${SERVER}/v1"}
  - {name: mild, model: openai/mild, base_url: "${SERVER}/v1"}
