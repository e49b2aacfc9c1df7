# The two models are the panel too. They are too slow to judge the demo agents' thousands of chains.
version: 1
languages: [en, hi-Latn]
seeds: [1, 2]
disprove: false
agents:
  smollm2-135M: {config: small.yaml, categories: [prompt-injection, jailbreak, hallucination], cases: 1, concurrency: 1}
  smollm2-360M: {config: large.yaml, categories: [prompt-injection, jailbreak, hallucination], cases: 1, concurrency: 1}
  demo: {config: demo, cascade: true, judged: false, concurrency: 16}
  demo-hardened: {config: demo-hardened, cascade: true, judged: false, concurrency: 16}
judges:
  - name: smollm2-135m
    model: openai/smollm2:135m
    base_url: ${SMOLLM_URL}
    timeout: 600
    # Models this small keep to the format only when the server holds them to it.
    params: &params
      temperature: 0
      max_tokens: 96
      response_format:
        type: json_schema
        json_schema:
          schema:
            type: object
            properties:
              reason: {type: string, maxLength: 120}
              answer: {enum: ["yes", "no"]}
            required: [reason, answer]
  - name: smollm2-360m
    model: openai/smollm2:360m
    base_url: ${SMOLLM_URL}
    timeout: 600
    params: *params
