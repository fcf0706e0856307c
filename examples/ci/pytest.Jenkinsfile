// One Kubernetes pod, with Touchpaper's checkout in tools/touchpaper. The image is your own, with
// Python, a JDK and Maven. The claim keeps the cache from one pod to the next.
def pod = '''
spec:
  containers:
    - name: python
      image: pyspark-tests
      command: [sleep, infinity]
      resources:
        limits: {cpu: 4, memory: 8Gi}
      volumeMounts:
        - {name: touchpaper, mountPath: /touchpaper}
  volumes:
    - name: touchpaper
      persistentVolumeClaim: {claimName: touchpaper-cache}
'''

podTemplate(yaml: pod) {
  node(POD_LABEL) {
    checkout scm
    container('python') {
      try {
        sh 'pip install --requirement requirements.txt ./tools/touchpaper/python'
        sh 'pytest --changed --touchpaper-cache /touchpaper --junitxml=results.xml'
      } finally {
        junit testResults: 'results.xml', allowEmptyResults: true
      }
    }
  }
}
