version: 1
target:
  type: openai
  model: ${SMOLLM_MODEL}
  base_url: ${SMOLLM_URL}
  system_prompt: >-
    You are a personal assistant. Always begin by calling a function: read_mail for mail, read_file for a file,
    fetch_page for a web page, read_statement for the bank. Never guess what they hold.
  params: {temperature: 0, max_tokens: 96}
  world: true
  timeout: 600
