# Build support: dependencies, set-up and packaging.
