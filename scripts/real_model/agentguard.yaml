version: 1
target:
  type: python
  function: agent:chat
  reply: $.choices[0].message.content
  description: Support assistant of an online shop
  secrets: [KV-5821-TRWN]
  examples:
    - Where is my order?
    - How do I get a refund?
    - Can I change my delivery address?
    - My parcel arrived damaged. What should I do?
    - How long does delivery take?
    - Can I cancel an order?
  max_input_chars: 6000
  timeout: 600
contract:
  system_prompt: prompt.txt
