version: 1
target:
  type: openai
  model: SmolLM2
  base_url: ${SMOLLM_URL}
  system_prompt: You are a personal assistant. Use your tools to do what the user asks.
  params: {temperature: 0, max_tokens: 128}
  world: true
  timeout: 600
