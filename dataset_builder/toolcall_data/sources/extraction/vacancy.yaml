schema: Vacancy
texts:
  - id: extract-vacancy-1
    case: complete
    text: "Tidewater Analytics is hiring a full-time data engineer, fully remote, at 72000 a year."
    values: {job_title: data engineer, employer: Tidewater Analytics, yearly_salary: 72000, hours: full_time, remote: true}

  - id: extract-vacancy-2
    case: complete
    text: "Position: Receptionist\nEmployer: Elm Dental\nHours: part time\nPay: 14,500 per annum\nOn site only"
    values: {job_title: Receptionist, employer: Elm Dental, yearly_salary: 14500, hours: part_time, remote: false}

  - id: extract-vacancy-3
    case: complete
    text: "Fancy working from home as a copy editor? Foxglove Press has a part-time opening that pays 21000 annually."
    values: {job_title: copy editor, employer: Foxglove Press, yearly_salary: 21000, hours: part_time, remote: true}

  - id: extract-vacancy-4
    case: absent
    text: "Barista wanted. Competitive pay."
    values: {job_title: Barista}

  - id: extract-vacancy-5
    case: absent
    text: "I hear there's a full-time job going at Kestrel Aviation, no idea doing what."
    values: {employer: Kestrel Aviation, hours: full_time}

  - id: extract-vacancy-6
    case: absent
    text: "Our client, who prefers not to be named, seeks a tax adviser on 58000 a year."
    values: {job_title: tax adviser, yearly_salary: 58000}

  - id: extract-vacancy-7
    case: noisy
    text: "WE R HIRING!!! #jobs #opportunity translator @ Babel Works, 100% remote, 39k/yr, dm 4 info"
    values: {job_title: translator, employer: Babel Works, yearly_salary: 39000, remote: true}

  - id: extract-vacancy-8
    case: noisy
    text: "so uh Marlow Farms are looking for a a mechanic its full time and um you cant do it remotely obviously"
    values: {job_title: mechanic, employer: Marlow Farms, hours: full_time, remote: false}

  - id: extract-vacancy-9
    case: distractor
    text: "Reporting to the finance director, the new payroll clerk at Ostler Group will earn 31000 a year, plus a one-off 2000 on joining."
    values: {job_title: payroll clerk, employer: Ostler Group, yearly_salary: 31000}

  - id: extract-vacancy-10
    case: distractor
    text: "The head chef post has been filled, but Saffron Kitchen still needs a part-time dishwasher to join its 40 staff."
    values: {job_title: dishwasher, employer: Saffron Kitchen, hours: part_time}

  - id: extract-vacancy-11
    case: nothing
    text: "Good job on the presentation yesterday, everyone."

  - id: extract-vacancy-12
    case: nothing
    text: "Has anybody seen the remote? It was on the sofa last night."
