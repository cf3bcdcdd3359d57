title: Late parcels
sections:
  - challenge:
      id: patience
      title: A tracker that fails
      text: Find the parcel.
      run: parcel/normal
      goals: {outcome: correct}
      days:
        down:
          title: The first call fails
          faults: {tool: track, error: 503, times: 1}
      solution: {tool_retries: 1}
      why: The second call works.
