"""An admission webhook that acts as a pod's label asks: it adds containers, or gives users as OpenShift does."""
import base64, json, ssl
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USER = 1000650000


def review(pod):
    spec = pod['spec']
    injected = int(pod['metadata']['labels'].get('inject', 0))
    if injected:
        added = [{'name': f'injected-{n}', 'image': 'busybox', 'imagePullPolicy': 'IfNotPresent', 'command': ['true']} for n in range(injected)]
        spec['containers'] += added
    else:
        contexts = [each.setdefault('securityContext', {}) for each in spec['containers'] + spec.get('initContainers', [])]
        if any(each.get('runAsUser', USER) != USER or each.get('capabilities', {}).get('add') for each in contexts + [spec.get('securityContext', {})]):
            return {'allowed': False, 'status': {'code': 403, 'message': 'unable to validate against any security context constraint'}}
        for each in contexts:
            each['runAsUser'] = USER
        spec.setdefault('securityContext', {})['fsGroup'] = USER
    patch = json.dumps([{'op': 'replace', 'path': '/spec', 'value': spec}])
    return {'allowed': True, 'patchType': 'JSONPatch', 'patch': base64.b64encode(patch.encode()).decode()}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers['Content-Length'])))
        request = asked.pop('request')
        body = json.dumps({**asked, 'response': {'uid': request['uid'], **review(request['object'])}}).encode()
        self.send_response(200)
        self.send_header('Content-Type', 'application/json')
        self.send_header('Content-Length', str(len(body)))
        self.end_headers()
        self.wfile.write(body)


context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain('/webhook/cert', '/webhook/key')
server = ThreadingHTTPServer(('', 8443), Handler)
server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
server.serve_forever()
