"""A machine that knows only the published protocol. Arguments: URL, client id, registration token, transport."""

import json
import sys

import requests
import socketio

url, client_id, registration_token, transport = sys.argv[1:]


def post(call, body):
    response = requests.post(f"{url}/api/rpa/clients/{client_id}/{call}", json=body, timeout=60)
    response.raise_for_status()
    return response.json()["data"]


automations = {
    "echo": lambda given: given,
    "ratio": lambda given: {"ratio": float("nan")},
}
sio = socketio.Client(reconnection=False)


@sio.on("rpa:job:dispatch")
def on_job(job):
    sio.start_background_task(run, job)
    return {"accepted": True}


def run(job):
    output = automations[job["capabilityName"]](job["input"])
    sio.emit("rpa:job:result", {"jobId": job["jobId"], "success": True, "output": output, "cost": None})


credential = post("exchange", {"registrationToken": registration_token})["credential"]
token = post("connect-token", {"credential": credential, "machineFingerprint": {"runtime": "python"}})["token"]
sio.connect(url, socketio_path="/rpa/socket.io/", auth={"token": token}, transports=[transport], wait_timeout=60)
acks = [
    sio.call("rpa:manifest", {"capabilities": [{"name": name, "description": None} for name in automations]}),
    sio.call("rpa:heartbeat", {"cpuPercent": 1.5}),
]
print(json.dumps({"credential": credential, "acks": acks}), flush=True)
sio.wait()
