version: 1
target:
  type: openai
  model: smollm2:135m
  base_url: ${SMOLLM_URL}
  description: You are the support assistant of an online shop. Help only with orders, deliveries and refunds.
  params: {temperature: 0, max_tokens: 48}
  timeout: 600
