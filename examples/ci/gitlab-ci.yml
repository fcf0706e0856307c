# Keep the job that fits your project. Touchpaper's checkout is a submodule, in tools/touchpaper.
variables:
  GIT_SUBMODULE_STRATEGY: normal
  # GitLab saves only what is under the project's folder.
  TOUCHPAPER_CACHE: $CI_PROJECT_DIR/.touchpaper

default:
  cache:
    key: touchpaper-$CI_JOB_NAME_SLUG-$CI_COMMIT_REF_SLUG
    fallback_keys:
      - touchpaper-$CI_JOB_NAME_SLUG-$CI_DEFAULT_BRANCH
    when: always
    paths:
      - .touchpaper/touchpaper-1/compiled
      - .touchpaper/touchpaper-1/results
      - .touchpaper/touchpaper-1/passes
      - .touchpaper/touchpaper-1/collections
      - .touchpaper/touchpaper-1/workloads

maven:
  image: maven:3-eclipse-temurin-25
  script:
    - tools/touchpaper/bin/touchpaper run --changed -- mvn -B test
  artifacts:
    when: always
    reports:
      junit: '**/target/surefire-reports/TEST-*.xml'

pytest:
  # Your own image, with Python, a JDK and Maven.
  image: $PYSPARK_IMAGE
  script:
    - pip install --requirement requirements.txt ./tools/touchpaper/python
    - pytest --changed --junitxml=results.xml
  artifacts:
    when: always
    reports:
      junit: results.xml
