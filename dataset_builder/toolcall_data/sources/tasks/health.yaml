- id: health-1
  query: Log 45 minutes of yoga
  catalog: errands_15
  gold:
    - name: log_workout
      arguments: {activity: yoga, minutes: 45}
      accept: {date: [null, "2026-01-15"]}

- id: health-2
  query: The day before yesterday I walked for 75 minutes, can you log it?
  catalog: errands_15
  gold:
    - name: log_workout
      arguments: {activity: walking, minutes: 75, date: "2026-01-13"}
  implied: [activity, date]
  tags: [question_wording]

- id: health-3
  query: Just swam 1.5 km in 38 minutes, record that
  catalog: errands_15
  gold:
    - name: log_workout
      arguments: {activity: swimming, minutes: 38, distance_km: 1.5}
      accept: {date: [null, "2026-01-15"]}
  implied: [activity]

- id: health-4
  query: Yesterday's run was 10 km in 52 minutes and it felt hard. Add it to my training log
  catalog: errands_15
  gold:
    - name: log_workout
      arguments: {activity: running, minutes: 52, distance_km: 10, effort: hard, date: "2026-01-14"}
  implied: [activity, date]

- id: health-5
  query: Put down an easy two-hour bike ride covering 41 km
  catalog: errands_15
  gold:
    - name: log_workout
      arguments: {activity: cycling, minutes: 120, distance_km: 41, effort: easy}
      accept: {date: [null, "2026-01-15"]}
  implied: [activity, minutes]

- id: health-6
  query: "Forgot to record my rowing on 12 January: 25 minutes, moderate effort"
  catalog: errands_15
  gold:
    - name: log_workout
      arguments: {activity: rowing, minutes: 25, effort: moderate, date: "2026-01-12"}

- id: health-7
  query: Drank 330 ml of water, count it
  catalog: core_50
  gold:
    - name: log_water
      arguments: {millilitres: 330}

- id: health-8
  query: Another half litre of water for my tally
  catalog: core_50
  gold:
    - name: log_water
      arguments: {millilitres: 500}
  implied: [millilitres]

- id: health-9
  query: Record that I've taken 400 mg of ibuprofen
  catalog: core_50
  gold:
    - name: log_medication
      arguments: {medicine: ibuprofen, dose_mg: 400}
      accept: {time: [null, "09:00"]}

- id: health-10
  query: Took metformin, 500 mg, with breakfast at 7:45 am. Mark it in my medication log
  catalog: core_50
  gold:
    - name: log_medication
      arguments: {medicine: metformin, dose_mg: 500, time: "07:45", with_food: true}

- id: health-11
  query: "Medication log: sertraline 50 mg at 6:10 this morning, on an empty stomach"
  catalog: core_50
  gold:
    - name: log_medication
      arguments: {medicine: sertraline, dose_mg: 50, time: "06:10", with_food: false}
