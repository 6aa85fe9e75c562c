title: The server gives its major and minor versions as whole numbers
upstream: "[sig-api-machinery] server version should find the server version"
steps:
  - request: GET /version
    that:
      - object.major.matches('^[0-9]+$')
      # A vendor's build adds a plus sign.
      - object.minor.matches('^[0-9]+[+]?$')
      - object.gitVersion.startsWith('v' + object.major + '.' + object.minor.find('[0-9]+') + '.')
