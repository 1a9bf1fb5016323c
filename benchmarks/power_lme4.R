# Simulates one study of people with lme4 and no code of tomsim's, to check this command:
#   tomsim power --shift 20 --items 16 --participants 32 --conditions 2 --simulations 200
suppressMessages(library(lme4))
set.seed(1)
studies <- 300
people <- 32
items <- 16

# The typical log odds at which people at large choose the action 60% of the time.
spread <- sqrt(0.9^2 + 0.8^2 + (1.1^2 + 0.4^2) / 4)
share <- function(centre) integrate(function(z) plogis(centre + spread * z) * dnorm(z), -Inf, Inf)$value
effect <- 2 * uniroot(function(centre) share(centre) - 0.6, c(0, 5))$root

is_found <- function() {
  d <- expand.grid(p = 1:people, i = 1:items)
  d$x <- (d$p + d$i) %% 2 - 0.5
  slope <- effect + rnorm(people, 0, 1.1)[d$p] + rnorm(items, 0, 0.4)[d$i]
  odds <- rnorm(people, 0, 0.9)[d$p] + rnorm(items, 0, 0.8)[d$i] + d$x * slope
  d$y <- rbinom(nrow(d), 1, plogis(odds))
  fit <- suppressMessages(glmer(y ~ x + (1 + x || p) + (1 + x || i), d, binomial))
  coef(summary(fit))["x", "z value"] > qt(1 - 0.05 / 3 / 2, items - 1) * sqrt(items / (items - 1))
}
print(binom.test(sum(replicate(studies, is_found())), studies))
