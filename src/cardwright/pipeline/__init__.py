"""The steps of a build, which `build` and `watch` share: drafts, then notes, then files."""
