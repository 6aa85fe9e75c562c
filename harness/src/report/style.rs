//! The HTML report's looks. `:target` and a checkbox do what a script would.

pub const STYLE: &str = "
:root { color-scheme: light dark; --line: #8884; --soft: #8881; font: 15px/1.45 system-ui, sans-serif }
body { margin: 0 auto; padding: 1rem 1.5rem; max-width: 110rem }
h1 { font-size: 1.5rem; margin: 0 }
h2 { font-size: 1.1rem; margin: 0; overflow-wrap: anywhere }
h3, h4 { font-size: .9rem; margin: .8rem 0 .2rem }
header ul { margin: .3rem 0 1rem; padding: 0; list-style: none; columns: 22rem; opacity: .75 }
small, time, .prompt, .gap { opacity: .65; font-weight: normal }
pre, code, .diff td { font: .8rem/1.4 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
pre { margin: 0; padding: .6rem; background: var(--soft); border-radius: 4px }
pre.source { white-space: pre; overflow-x: auto }
article { margin: 0 0 1rem; padding: .8rem 1rem; border: 1px solid var(--line); border-radius: 6px }
main { display: grid; grid-template-columns: fit-content(55%) minmax(0, 1fr); gap: 1.5rem; margin-top: .6rem }
nav, .panel { max-height: 82vh; overflow: auto }
table { border-collapse: collapse }
nav th, nav td { padding: .2rem .5rem; border-bottom: 1px solid var(--line); text-align: left }
nav thead th { position: sticky; top: 0; background: Canvas; white-space: nowrap }
nav tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 12rem }
.good, .bad, .idle, .unsure { padding: .05rem .5rem; border-radius: 4px; text-decoration: none; white-space: nowrap }
.good { background: #2a52; color: light-dark(#17652c, #7fdc98) }
.bad { background: #c22; color: #fff }
.idle { background: #8883; color: inherit }
.unsure { background: #a50; color: #fff }
#only:checked ~ main .fine, section, section:target ~ .prompt { display: none }
section:target { display: block; scroll-margin-top: 100vh }
summary { cursor: pointer }
.step { border-top: 1px solid var(--line); padding: .25rem 0 }
.step:first-of-type { margin-top: 1rem }
.step summary { display: flex; gap: .6rem; align-items: center }
.step summary::before { content: '\\25b8' }
.step[open] > summary::before, .request[open] > summary::before { content: '\\25be' }
.step summary > :first-child { flex: 1; overflow-wrap: anywhere }
.step time { min-width: 3.5rem; text-align: right }
.failed > summary { color: light-dark(#c22, #f88); font-weight: bold }
.request { margin: .15rem 0 .15rem 1.2rem }
.diff { width: 100%; table-layout: fixed; margin-bottom: .4rem }
.diff td, .diff th { padding: 0 .5rem; vertical-align: top; text-align: left; border-left: 1px solid var(--line) }
.old { background: #e333 }
.new { background: #2a53 }
@media (max-width: 60rem) { main { display: block } nav { max-height: 45vh; margin-bottom: 1rem } .panel { max-height: none } }
";
