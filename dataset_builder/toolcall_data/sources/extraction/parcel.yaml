schema: Parcel
verbatim: [tracking_number]
texts:
  - id: extract-parcel-1
    case: complete
    text: "DHL delivered parcel JD014600221 (2.4 kg) to Marta Silva this morning."
    values: {tracking_number: JD014600221, carrier: DHL, recipient: Marta Silva, weight_kg: 2.4, status: delivered}

  - id: extract-parcel-2
    case: complete
    text: "Tracking: 1Z84A7E20391\nCarrier: UPS\nTo: Owen Pryce\nWeight: 11 kg\nStatus: in transit"
    values: {tracking_number: 1Z84A7E20391, carrier: UPS, recipient: Owen Pryce, weight_kg: 11, status: in_transit}

  - id: extract-parcel-3
    case: complete
    text: "Bad news about the 0.8 kg packet for Aiko Mori. Nobody collected it, so FedEx has returned it to us under 771049382655."
    values: {tracking_number: "771049382655", carrier: FedEx, recipient: Aiko Mori, weight_kg: 0.8, status: returned}

  - id: extract-parcel-4
    case: absent
    text: "Here's the tracking code you asked for: RB339210457GB."
    values: {tracking_number: RB339210457GB}

  - id: extract-parcel-5
    case: absent
    text: "Parcel H00KQ5518 is in transit."
    values: {tracking_number: H00KQ5518, status: in_transit}

  - id: extract-parcel-6
    case: absent
    text: "The label on PX7702194 is made out to Denise Okafor and gives the weight as 5.5 kg."
    values: {tracking_number: PX7702194, recipient: Denise Okafor, weight_kg: 5.5}

  - id: extract-parcel-7
    case: noisy
    text: "<td>Evri</td><td>&nbsp;</td><td>trk# T01HNA4482</td><td class=\"ok\">Delivered</td><!-- footer -->"
    values: {tracking_number: T01HNA4482, carrier: Evri, status: delivered}

  - id: extract-parcel-8
    case: noisy
    text: "ur pakage for Raj Mehta is stil on its way w/ DPD, numbr is 15502968841, soz for teh wait"
    values: {tracking_number: "15502968841", carrier: DPD, recipient: Raj Mehta, status: in_transit}
    implied: [status]

  - id: extract-parcel-9
    case: distractor
    text: "Order 60018842, sent by Greta Holm to Ivan Petrov, has the tracking number GL4490173. It weighs 3 kg, well under the 20 kg limit."
    values: {tracking_number: GL4490173, recipient: Ivan Petrov, weight_kg: 3}

  - id: extract-parcel-10
    case: distractor
    text: "We normally use UPS, but CP905512 went with Purolator. It has not been delivered yet and is still in transit."
    values: {tracking_number: CP905512, carrier: Purolator, status: in_transit}

  - id: extract-parcel-11
    case: nothing
    text: "She delivered the closing speech without once looking at her notes."

  - id: extract-parcel-12
    case: nothing
    text: "We are out of packing tape and medium boxes again."
