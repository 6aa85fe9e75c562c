lessons: [lessons/*.md]
