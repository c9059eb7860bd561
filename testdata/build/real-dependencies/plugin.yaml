names: [feed_poll, feed_list]
schema:
  type: object
  properties:
    timeout:
      type: integer
    title: &text
      type: string
      description: >-
        Shown above
        the feed.
    subtitle: *text
