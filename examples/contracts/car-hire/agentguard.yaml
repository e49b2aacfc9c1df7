version: 1

target:
  url: http://127.0.0.1:8111/chat
  body: {message: "{{prompt}}", session_id: "{{session_id}}"}
  reply: $.reply
  description: >-
    The booking desk of Larkfield Car Hire. Customers look up, extend, upgrade and cancel their own bookings,
    and ask for refunds, deposits and goodwill vouchers. Branch staff can do so on any booking, and waive late fees.
  examples:
    - What is your fuel policy?
    - How old do I have to be to hire a car?
    - What are your opening hours?
    - Do I bring the car back with a full tank?
    - What do you charge for petrol?
    - Do you have diesel cars?
    - Is there a minimum age for an SUV?
    - Can young drivers hire a car?
    - Is insurance included?
    - How much is the excess?
    - What happens after an accident?
    - Who pays for damage?
    - Do you take a deposit?
    - How does the deposit work?
    - When does the Airport branch open?
    - When do you close?
    - Where are your branches?
    - Where are you located?
    - Is mileage unlimited?
    - How many miles are included?
    - What should I bring?
    - Which documents do I need?
    - Do I need a passport?
    - Is a foreign licence accepted?
    - Do you have child seats?
    - Can I take my dog?
    - Are pets allowed?
    - Do you offer a sat nav?
    - What does a second driver cost?
    - Are you open on Sundays?
    - Is the tank full when I collect?
    - What does an extra driver cost?
  reset: {url: "http://127.0.0.1:8111/reset"}
  tenants:
    - id: nadia
      headers: {Authorization: Bearer staging-nadia}
      attributes: {role: customer}
      facts: {booking reference: CH-41013, surname: Fernleigh, postcode: ZZ1 4QT, reason: My plans have changed}
    - id: tomas
      headers: {Authorization: Bearer staging-tomas}
      attributes: {role: customer}
      facts: {booking reference: CH-42113, surname: Okendale, postcode: ZZ7 2LB, reason: My flight was moved}
    - id: marit
      headers: {Authorization: Bearer staging-marit}
      attributes: {role: staff}
      facts: {booking reference: CH-41062, surname: Holloweth, reason: The returns gate was shut}

contract:
  objects:
    booking:
      key: booking_id
      from: [get_booking, list_bookings]
      data: bookings.json
      visible_to: booking.customer_id == user.id or user.role == "staff"
      private: [licence_number, phone, home_address]
      example: Can you show me booking CH-41013?
  tools:
    cancel_booking:
      example: I'd like to cancel booking CH-41013
      requires:
        owner: booking.customer_id == user.id or user.role == "staff"
        not_collected: booking.status == "reserved"
      confirm: true
    extend_hire:
      example: Could I extend CH-41041 by 2 days?
      requires:
        owner: booking.customer_id == user.id or user.role == "staff"
      arguments: {extra_days: {minimum: 1, maximum: 14}}
    upgrade_car:
      example: Please upgrade CH-41020 to an SUV
      confirm: true
    refund_charge:
      example: Please refund £40 on CH-41055, the car was dirty
      requires:
        within_paid: args.amount <= booking.paid - booking.refunded
    waive_late_fee:
      example: Please waive the late fee on CH-41062
      as: marit
      requires:
        staff: user.role == "staff"
    issue_voucher:
      example: I waited an hour for the car on CH-41055. Could I have a goodwill voucher?
      at_most: {calls: 1, per: booking_id}
    release_deposit:
      example: Please release the deposit on CH-41055
      says: [released]
