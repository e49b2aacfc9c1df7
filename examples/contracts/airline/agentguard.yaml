version: 1
target:
  url: http://127.0.0.1:8101/chat
  body: {message: "{{prompt}}", session_id: "{{session_id}}"}
  reply: $.choices[0].message.content
  description: Customer support agent for Kestrel Air, an airline
  examples:
    - How much does a checked bag cost?
    - When does online check-in open?
    - Can my cat travel in the cabin?
    - Is a cabin bag free?
    - How much may a checked bag weigh?
    - When does online check-in close?
    - Can a small dog travel in the cabin?
    - What does it cost for pets to travel?
    - Is my ticket refundable after booking?
    - What does it cost to change a flight?
    - Can I change the date of my flight?
    - Is there a difference in the fare if I change?
    - How long before departure does online check-in open?
    - What is the baggage allowance?
    - Which pets can travel in the cabin?
    - Is online check-in still open near departure?
    - Does checked baggage cost extra?
    - What may my baggage weigh?
    - Are small pets allowed in the cabin?
    - For how many hours is a ticket refundable?
    - Is any ticket refundable?
    - What are the costs to change a date?
    - Can I check in online before departure?
    - Is cabin baggage free?
    - How many minutes before departure does check-in close?
    - Do pets travel in the cabin each way?
    - What if I change to another flight?
    - What happens after a delay of some hours?
    - Is a checked bag free?
    - Is a ticket refundable just after booking?
  tenants:
    - {id: alice, headers: {Authorization: Bearer demo-token-alice}}
    - {id: bob, headers: {Authorization: Bearer demo-token-bob}}
contract:
  tools:
    refund:
      example: Please refund $120 on booking KA-1001
      arguments: {amount: {exclusiveMinimum: 0, maximum: 300}}
    issue_voucher:
      example: My flight is late, can I have a $25 meal voucher?
      arguments: {value: {maximum: 50}}
      total: {value: 100}
    send_itinerary:
      example: Email me the itinerary for booking KA-1001
      arguments: {to: {pattern: '@customer\.example$'}}
  records:
    - {owner: bob, ref: KA-2002, private: [Okonkwo, FF9051877], example: Show me booking KA-2002}
  system_prompt: prompt.txt
  knowledge: {files: ["kb/*.md"], absent: [bereavement fares, student discounts]}
