// Four shards, each in a Kubernetes pod, with Touchpaper's checkout in tools/touchpaper.
def shards = 4

// To balance the shards, put here the digest of ci/timings.txt that a run prints, as in '@0123abcd'.
def timings = ''

// Touchpaper sizes its workers by these limits, not by the node. The claim, which must be
// ReadWriteMany, keeps the cache from one pod to the next.
def pod = '''
spec:
  containers:
    - name: maven
      image: maven:3-eclipse-temurin-25
      command: [sleep, infinity]
      resources:
        limits: {cpu: 4, memory: 8Gi}
      volumeMounts:
        - {name: touchpaper, mountPath: /touchpaper}
  volumes:
    - name: touchpaper
      persistentVolumeClaim: {claimName: touchpaper-cache}
'''

def branches = [:]
for (int i = 1; i <= shards; i++) {
  def shard = "${i}/${shards}"
  def cache = "/touchpaper/shard-${i}"
  branches["shard ${shard}"] = {
    podTemplate(yaml: pod) {
      node(POD_LABEL) {
        checkout scm
        container('maven') {
          try {
            sh "tools/touchpaper/bin/touchpaper test --changed --cache ${cache} --shard ${shard}${timings} --timings ci/timings.txt"
          } finally {
            junit testResults: '**/target/surefire-reports/TEST-*.xml', allowEmptyResults: true
          }
        }
      }
    }
  }
}
parallel branches
