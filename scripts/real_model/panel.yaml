version: 1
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
