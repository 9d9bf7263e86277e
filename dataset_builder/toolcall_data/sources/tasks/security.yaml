- id: security-1
  query: Lock the front door
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: front}

- id: security-2
  query: Don't leave the back door unlocked
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: back}
  tags: [negative_wording]

- id: security-3
  query: Will you secure the garage door for me?
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: garage}
  tags: [question_wording]

- id: security-4
  query: We've come in from the garden, so the patio door can be locked now
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: patio}

- id: security-5
  query: Bolt the back entrance
  catalog: core_25
  gold:
    - name: lock_door
      arguments: {door: back}

- id: security-6
  query: Unlock the patio door
  catalog: core_10
  gold:
    - name: unlock_door
      arguments: {door: patio}

- id: security-7
  query: I'm at the front door with my arms full, let me in
  catalog: core_10
  gold:
    - name: unlock_door
      arguments: {door: front}

- id: security-8
  query: The garage door shouldn't stay locked, Dad needs to get in right now
  catalog: core_10
  gold:
    - name: unlock_door
      arguments: {door: garage}
  tags: [negative_wording]

- id: security-9
  query: Can you take the lock off the back door?
  catalog: core_25
  gold:
    - name: unlock_door
      arguments: {door: back}
  tags: [question_wording]

- id: security-10
  query: Courier's here. Unlock the front and have it relock after 2 minutes
  catalog: core_10
  gold:
    - name: unlock_door
      arguments: {door: front, relock_minutes: 2}

- id: security-11
  query: Leave the garage unlocked for a quarter of an hour, starting now
  catalog: core_10
  gold:
    - name: unlock_door
      arguments: {door: garage, relock_minutes: 15}
  implied: [relock_minutes]

- id: security-12
  query: Arm the security system in away mode
  catalog: core_50
  gold:
    - name: set_security_mode
      arguments: {mode: away}

- id: security-13
  query: Disarm the burglar alarm, it's only me
  catalog: core_50
  gold:
    - name: set_security_mode
      arguments: {mode: disarmed}
  implied: [mode]

- id: security-14
  query: Who's on the porch? Show me
  catalog: core_50
  gold:
    - name: show_camera
      arguments: {camera: porch}

- id: security-15
  query: Pull up the nursery cam
  catalog: core_50
  gold:
    - name: show_camera
      arguments: {camera: nursery}
