schema: Prescription
texts:
  - id: extract-prescription-1
    case: complete
    text: "Take amoxicillin 500 mg three times a day for 7 days, with food."
    values: {medicine: amoxicillin, dose_mg: 500, times_per_day: 3, days: 7, with_food: true}

  - id: extract-prescription-2
    case: complete
    text: "The doctor has put Dad on omeprazole for 28 days: one 20 mg capsule, once daily, on an empty stomach."
    values: {medicine: omeprazole, dose_mg: 20, times_per_day: 1, days: 28, with_food: false}

  - id: extract-prescription-3
    case: complete
    text: "Drug: Naproxen\nDose: 250 mg\nFrequency: twice daily\nCourse: 10 days\nNote: always with a meal"
    values: {medicine: Naproxen, dose_mg: 250, times_per_day: 2, days: 10, with_food: true}

  - id: extract-prescription-4
    case: absent
    text: "I've been prescribed cetirizine for the hay fever."
    values: {medicine: cetirizine}

  - id: extract-prescription-5
    case: absent
    text: "Start ramipril at 2.5 mg. The nurse will phone to explain the rest."
    values: {medicine: ramipril, dose_mg: 2.5}

  - id: extract-prescription-6
    case: absent
    text: "She needs the flucloxacillin four times a day for 5 days, but I can't make out the strength on the label."
    values: {medicine: flucloxacillin, times_per_day: 4, days: 5}

  - id: extract-prescription-7
    case: noisy
    text: "pharmacist sed ibuprofen 400mg, 3x a day, eat somthing with it!! k gotta go"
    values: {medicine: ibuprofen, dose_mg: 400, times_per_day: 3, with_food: true}

  - id: extract-prescription-8
    case: noisy
    text: "so thats uh prednisolone and its 30 milligrams um once a day for let me see 6 days"
    values: {medicine: prednisolone, dose_mg: 30, times_per_day: 1, days: 6}

  - id: extract-prescription-9
    case: noisy
    text: "## LABEL 0093 ## KEEP OUT OF REACH OF CHILDREN ## metformin ## 850 mg ## tw1ce da1ly ## st0re bel0w 25C"
    values: {medicine: metformin, dose_mg: 850, times_per_day: 2}
    implied: [times_per_day]

  - id: extract-prescription-10
    case: distractor
    text: "Because he is allergic to penicillin, he is to have clarithromycin instead: 250 mg twice a day. The cough began 12 days ago."
    values: {medicine: clarithromycin, dose_mg: 250, times_per_day: 2}

  - id: extract-prescription-11
    case: distractor
    text: "Patient is 64 and weighs 80 kg. Sertraline goes up from 50 mg to 100 mg, once a day."
    values: {medicine: Sertraline, dose_mg: 100, times_per_day: 1}

  - id: extract-prescription-12
    case: nothing
    text: "No tablets needed, she said. Just rest and drink plenty of water."

  - id: extract-prescription-13
    case: nothing
    text: "The surgery car park is being resurfaced for 3 days next month."
