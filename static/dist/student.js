"use strict";
var htmx=(()=>{const e={parse(t){if(!t)return{};if(t.startsWith("{"))return JSON.parse(t);let r=/(?:"([^"]+)"|'([^']+)'|([^\s,:]+))(?:\s*:\s*(?:"([^"]*)"|'([^']*)'|<((?:[^/]|\/(?!>))+)\/>|([^\s,]+)))?(?=\s|,|$)/g,i={};for(let s of t.matchAll(r)){let[,t,r,n,o,a,l,h]=s,c=t??r??n,u=(o??a??l??h??"true").trim();try{u=JSON.parse(u)}catch{}let d=n?.includes("."),f=d?c.split(".").reduceRight((e,t)=>({[t]:e}),u):{[c]:u};e.merge(f,i)}return i},split:e=>e.split(/,(?![^\[]*\])(?![^(]*\))(?![^<]*\/>)(?=(?:[^"']|"[^"]*"|'[^']*')*$)/),merge(t,r){"string"==typeof t&&(t=e.parse(t));for(let[i,s]of Object.entries(t)){if(["__proto__","constructor","prototype"].includes(i))continue;let t=s?.constructor===Object,n=r[i]?.constructor===Object;t&&n?e.merge(s,r[i]):r[i]=s}return r}};class t{#e=null;#t=[];admit(e,t,r){if(!this.#e)return this.#e={strategy:e,abort:r},"run";if("replace"===e||"abort"!==e&&"abort"===this.#e.strategy)return this.#t=[],this.#e.abort?.(),this.#e={strategy:e,abort:r},"run";if("queue all"===e)this.#t.push(t);else if("queue last"===e)this.#t=[t];else{if("abort"===e||"drop"===e||0!==this.#t.length)return"dropped";this.#t.push(t)}return"queued"}continue(e){this.#e?.abort===e&&(this.#e=null,this.#t.shift()?.())}abort(){this.#e?.abort?.()}}return new class{#r=e;#i=new Map;#s="";#n=new Set;_loc=window.location;#o;#a=Function;#l=Object.getPrototypeOf(async function(){}).constructor;#h={createHTML:e=>e,createScript:e=>e};#c;#u="a,form";#d=["get","post","put","patch","delete","query"];#f;#m;#p;#g;#x;constructor(){this.#b(),this.#y(),this.#c=this.#S("[hx-action],[hx-get],[hx-post],[hx-put],[hx-patch],[hx-delete],[hx-query]"),this.#f=(new XPathEvaluator).createExpression(`.//*[@*[${this.#v("hx-on").map(e=>`starts-with(name(), "${e}")`).join(" or ")}]]`),this.#o={HCON:e,attributeValue:this.#E.bind(this),parseTriggerSpecs:this.#w.bind(this),determineMethodAndAction:this.#A.bind(this),createRequestContext:this.#T.bind(this),collectFormData:this.#C.bind(this),getAttributeObject:this.#q.bind(this),insertContent:this.#N.bind(this),morph:this.#I.bind(this),isSoftMatch:this.#M.bind(this),initSecurity:(e,t,r)=>{e&&(this.#h=e),t&&(this.#a=t),r&&(this.#l=r)},onTrigger:this.#O.bind(this),htmxProp:this.#H.bind(this),triggerHtmxEvent:this.#L.bind(this),executeJavaScript:this.#k.bind(this)};let t=()=>this.initialize();"loading"===document.readyState?document.addEventListener("DOMContentLoaded",t):setTimeout(t)}#b(){this.version="4.0.1",this.config={logAll:!1,prefix:"data-hx-",transitions:!1,history:!0,mode:"same-origin",defaultSwap:"innerHTML",defaultFocusScroll:!1,indicatorClass:"htmx-indicator",requestClass:"htmx-request",includeIndicatorCSS:!0,defaultTimeout:6e4,extensions:"",morphIgnore:["data-htmx-powered"],morphSkip:"[hx-morph-skip]",morphSkipChildren:"[hx-morph-skip-children]",morphScanLimit:10,noSwap:[204,304],implicitInheritance:!1,defaultSettleDelay:1,allowEmptySwapAfterOOB:!1};let t=document.querySelector('meta[name="htmx-config"]');t&&e.merge(t.content,this.config),this.#s=this.config.extensions}#y(){if(!1!==this.config.includeIndicatorCSS){let e=this.config.indicatorClass,t=this.config.requestClass;try{this.indicatorStyleSheet=new CSSStyleSheet,this.indicatorStyleSheet.replaceSync(`.${e}{opacity:0;visibility: hidden} .${t} .${e}, .${t}.${e}{opacity:1;visibility: visible;transition: opacity 200ms ease-in}`),document.adoptedStyleSheets.push(this.indicatorStyleSheet)}catch{}}}registerExtension(e,t){return!(this.#s&&!this.#s.split(/,\s*/).includes(e))&&(!this.#n.has(e)&&(this.#n.add(e),t.init&&t.init(this.#o),void Object.entries(t).forEach(([e,t])=>{this.#i.get(e)?.push(t)||this.#i.set(e,[t])})))}#V(e){let t=this.config.prefix;return!e.closest||null!=e.closest("[hx-ignore]")||t&&null!=e.closest(`[${t}ignore]`)}#P(e,t){let r=this.config.prefix;return e.getAttribute(t)??(r?e.getAttribute(t.replace("hx-",r)):null)}#R(e,t){let r=this.config.prefix&&t.replace("hx-",this.config.prefix);return e.hasAttribute(t)?t:r&&e.hasAttribute(r)?r:null}#S(e){return this.#v(e).join(",")}#v(e){let t=[e];return this.config.prefix&&t.push(e.replaceAll("hx-",this.config.prefix)),t}#j(e,t){let r=[...e.querySelectorAll?.(t)??[]];return e.matches?.(t)&&r.unshift(e),r}#B(e){return"before"===e?"beforebegin":"after"===e?"afterend":"prepend"===e?"afterbegin":"append"===e?"beforeend":e}#z(e,t){let r=[];return this.#E(e,t,void 0,(e,t)=>{e?.split(/\s*[,:]\s*/).includes("this")&&r.push(t)}),r}#E(e,t,r,i,s=this.config.implicitInheritance){t=this.#F(t);let n=this.#F(":inherited"),o=this.#F(":append"),a=this.#P(e,t)??this.#P(e,t+n);if(null!=a)return i?i(a,e):a;let l=CSS.escape(s?t:t+n),h=CSS.escape(t+n+o),c=this.#S(`[${l}],[${h}]`),u=this.#R(e,t+o)??this.#R(e,t+n+o);if(u){let r=e.getAttribute(u),n=e.parentNode?.closest?.(c);if(i&&i(r,e),n){let e=this.#E(n,t,void 0,i,s);return e?(e+","+r).replace(/[{}]/g,""):r}return r}let d=e.parentNode?.closest?.(c);return d?(a=this.#E(d,t,void 0,i),!i&&a&&s&&this.#$(e,"htmx:after:implicitInheritance",{elt:e,name:t,parent:d}),a):r}#w(t){return e.split(t).flatMap(t=>{t=t.replace(/^\s*every\s+(\S+?)\s*(\[[^\]]*\])/,"every$2 $1");let[,r,i]=t.match(/^\s*(\S+\[[^\]]*\]|\S+)\s*(.*?)\s*$/)??[];if(!r)return[];if(/\[[^\]]*$/.test(r))throw"unterminated:"+r;return[{name:r,...e.parse(i)}]})}#A(e,t){let r=this.#E(e,"hx-method"),i=this.#E(e,"hx-action",void 0,void 0,!1);if(!i)for(let t of this.#d){let s=this.#E(e,"hx-"+t,void 0,void 0,!1);if(null!=s){i=s,r=t;break}}return this.#D(e)&&(i||=t.submitter?.getAttribute?.("formAction")||e.getAttribute(e.matches("a")?"href":"action")),r||=t.submitter?.getAttribute?.("formmethod")||e.getAttribute("method")||"GET",{action:i,method:r.toUpperCase()}}#H(e){return e._htmx||(e._htmx={listeners:[],triggerSpecs:[]},e.setAttribute("data-htmx-powered","true")),e._htmx}#W(e){return e._htmx_state||={}}#_(e){if(this.#U(e)&&this.#L(e,"htmx:before:init",{},!0)){let t=this.#H(e);t.initialized=!0,t.eventHandler=this.#Q(e),this.#J(e),this.#L(e,"htmx:after:init",{},!0)}}#Q(e){return async t=>{try{let r=this.#T(e,t);await this.#X(r)}catch(t){this.#L(e,"htmx:error",{error:t})}}}#T(t,r){let{action:i,method:s}=this.#A(t,r),[n,o]=(i||"").split("#"),a=new AbortController,l={sourceElement:t,sourceEvent:r,status:"created",select:this.#E(t,"hx-select"),selectOOB:this.#E(t,"hx-select-oob"),target:this.#E(t,"hx-target"),swap:this.#E(t,"hx-swap")??this.config.defaultSwap,push:this.#E(t,"hx-push-url"),replace:this.#E(t,"hx-replace-url"),transition:this.config.transitions,confirm:this.#E(t,"hx-confirm"),request:{validate:"true"===this.#E(t,"hx-validate",!t.matches("form")||t.noValidate||r.submitter?.formNoValidate?"false":"true",void 0,!1),action:n,anchor:o,method:s,headers:this.#G(t),abort:a.abort.bind(a),credentials:"same-origin",signal:a.signal,mode:this.config.mode}};t._htmx?.boosted&&e.merge(t._htmx.boosted,l),l.target=this.#K(t,l.target),l.target&&(l.request.headers["HX-Target"]=this.#Y(l.target));let h=this.#E(t,"hx-config");return h&&(e.merge(h,l.request),l.request.mode=this.config.mode),l}#Y(e){return`${e.tagName.toLowerCase()}${e.id?"#"+encodeURI(e.id):""}`}#G(e){let t={"HX-Request":"true","HX-Source":this.#Y(e),"HX-Current-URL":location.href,Accept:"text/html"};return this.#D(e)&&(t["HX-Boosted"]="true"),t}#Z(e,t){return this.#q(e,"hx-headers",e=>{for(let r in e)t.request.headers[r]=String(e[r])},{ctx:t})}#K(e,t){return t instanceof Element?t:null!=t?this.#ee(e,t,"hx-target"):this.#D(e)?document.body:e}#D(e){return e?._htmx?.boosted}async#X(e){let t=e.sourceElement,r=e.sourceEvent;if(!t.isConnected)return;if(this.#te(r))return;this.#re(r)&&r.preventDefault();let i=/GET|DELETE/.test(e.request.method),s=i?t.matches("form")?t:null:t.form||t.closest("form"),n=this.#C(t,s,r.submitter,e.request.validate,i);if(!n)return;let o=this.#q(t,"hx-vals",t=>{e.vals=t;for(let e in t)n.set(e,t[e])},{ctx:e});if(o&&await o,e.values)for(let t in e.values)n.delete(t),n.append(t,e.values[t]);let a=this.#Z(t,e);if(a&&await a,Object.assign(e.request,{form:s,submitter:r.submitter,body:n}),!this.#L(t,"htmx:config:request",{ctx:e}))return;if("DIALOG"===e.request.method)return;let l=this.#ie(e.request.action);if(null!=l){let t=Object.fromEntries(e.request.body);return void await this.#k(e.sourceElement,t,l,!1)}if(i){let t=new URL(e.request.action,document.baseURI);for(let r of e.request.body.keys())t.searchParams.delete(r);for(let[r,i]of e.request.body)t.searchParams.append(r,i);t.origin===location.origin?e.request.action=t.pathname+t.search:e.request.action=t.href,e.request.body=null}else"multipart/form-data"!==(this.#E(t,"hx-encoding")??s?.enctype)&&(e.request.body=new URLSearchParams(e.request.body));await this.#se(e)}async#se(e){let t=e.sourceElement,r=this.#ne(t),i=this.#oe(t);this.#ae(t);let s=()=>e.request?.abort?.();if("run"===i.admit(r,()=>this.#se(e),s)){e.status="issuing",e.indicators??=[],e.disabledElements??=[];try{if(e.confirm){if(!await new Promise(r=>{let i={ctx:e,issueRequest:()=>r(!0),dropRequest:()=>r(!1)};if(this.#L(t,"htmx:confirm",i)){let i=this.#ie(e.confirm);r(i?this.#k(t,{ctx:e},i,!0):window.confirm(e.confirm))}}))return}if(this.#le(e),this.#he(e),this.#ce(e),e.fetch||=window.fetch.bind(window),e.request.headers["HX-Request-Type"]=e.target===document.body||e.select?"full":"partial",!this.#L(t,"htmx:before:request",{ctx:e}))return;let r=await e.fetch(e.request.action,e.request);if(e.response={raw:r,status:r.status,headers:r.headers},this.#ue(e),!this.#L(t,"htmx:before:response",{ctx:e}))return;if(e.text=await r.text(),!this.#L(t,"htmx:after:request",{ctx:e}))return;if(e.response.status>=400&&this.#L(t,"htmx:response:error",{ctx:e}),this.#de(e))return void(e.keepIndicators=!0);if("issuing"===e.status){if(e.hx.retarget&&(e.target=e.hx.retarget),e.hx.reswap&&(e.swap=e.hx.reswap),e.hx.reselect&&(e.select=e.hx.reselect),!1===e.target?.isConnected)return;e.status="response received",this.#fe(e),await this.swap(e),e.status="swapped"}}catch(r){e.status="error: "+r,"AbortError"===r?.name&&"timeout"!==e.request.signal.reason||this.#L(t,"htmx:error",{ctx:e,error:r})}finally{await(e.extensionPromise?.catch(()=>{})),clearTimeout(e.requestTimeout),e.hx?.trigger&&this.#me(e.hx.trigger,e.sourceElement),this.#L(t,"htmx:finally:request",{ctx:e}),e.keepIndicators||(this.#pe(e.indicators),this.#ge(e.disabledElements)),i.continue(s)}}}#ue(e){e.hx={};for(let[t,r]of e.response.raw.headers)t.toLowerCase().startsWith("hx-")&&(e.hx[t.slice(3).toLowerCase().replace(/-/g,"")]=r)}#de(t){if("true"===t.hx.refresh)return this._loc.reload(),!0;if(t.hx.redirect)return this._loc.href=t.hx.redirect,!0;if(t.hx.location){let r=t.hx.location,i={},s=e.parse(r);return"{"!==r[0]&&null==s.path||(i=s,r=i.path,delete i.path),null==i.push&&null==i.replace&&(i.push="true"),i.indicators=t.indicators,i.disabledElements=t.disabledElements,this.ajax("GET",r,i),!0}}#le(e){let t=null!=e.request.timeout?this.parseInterval(e.request.timeout):this.config.defaultTimeout;t&&(e.requestTimeout=setTimeout(()=>e.request?.abort?.("timeout"),t))}#ne(e){let t=this.#E(e,"hx-sync");if(!t)return"queue first";let r=t.split(":").pop().trim();return/^(drop|abort|replace|queue)/.test(r)?r:"queue first"}#oe(e){let r=this.#E(e,"hx-sync"),i=e;if(r){let t=r.includes(":")?r.slice(0,r.lastIndexOf(":")).trim():/^(drop|abort|replace|queue)/.test(r)?null:r;t&&(i=this.#ee(e,t,"hx-sync")||e)}return this.#W(i).rq||=new t}#te(e){return"click"===e.type&&(e.ctrlKey||e.metaKey||e.shiftKey)&&!!e.currentTarget?.closest?.("a[href]")}#re(e){let t=e.currentTarget;if("submit"===e.type&&"FORM"===t?.tagName)return!0;if(!("click"===e.type&&0===e.button))return!1;let r=t?.closest?.('button, input[type="submit"], input[type="image"]'),i=r?.form||r?.closest("form");if(r&&!r.disabled&&i&&("submit"===r.type||"image"===r.type||!r.type&&"BUTTON"===r.tagName))return!0;let s=t?.closest?.("a");if(!s||!s.href)return!1;let n=s.getAttribute("href");return!(n&&n.startsWith("#")&&n.length>1)}#J(e,t=e._htmx.eventHandler){let r=this.#E(e,"hx-trigger",void 0,void 0,!1)||(e.matches("form")?"submit":e.matches("input:not([type=button]):not([type=submit]),select,textarea")?"change":"click");this.#O(e,r,t)}#O(e,t,r){let i=this.#w(t);this.#H(e).triggerSpecs.push(...i);for(let t of i){t.listeners=[];let[i,s]=this.#xe(t.name),n=[e];"outside"===t.from?n=[document]:t.from&&"self"!==t.from&&(n=this.#be(e,t.from));let o=i=>{if((t.halt||t.prevent)&&i.preventDefault(),(t.halt||t.stop||t.consume)&&i.stopPropagation(),t.changed){let t=this.#W(e).changedValues??=new WeakMap,r=i.target;if(!["checkbox","radio"].includes(r?.type)){let e=r?.value;if(t.has(r)&&t.get(r)===e)return;t.set(r,e)}}if(t.once)for(let e of t.listeners)e.fromElt.removeEventListener(e.eventName,e.handler,e);r(i)},a=o;if(t.delay?a=e=>{clearTimeout(t.timeout),t.timeout=setTimeout(()=>o(e),this.parseInterval(t.delay))}:t.throttle&&(a=e=>{t.throttled?t.throttledEvent=e:(t.throttled=!0,o(e),t.throttleTimeout=setTimeout(()=>{if(t.throttled=!1,t.throttledEvent){let e=t.throttledEvent;t.throttledEvent=null,a(e)}},this.parseInterval(t.throttle)))}),t.handler=r=>{if(this.#re(r)&&r.preventDefault(),("self"!==t.from||r.target===e)&&("outside"!==t.from||!e.contains(r.target))&&(!t.target||r.target?.matches?.(t.target))){if(s){let t={};for(let e in r)/^[a-z]+$/i.test(e)&&(t[e]=r[e]);if(!this.#k(e,t,s,!0,!1))return}if("every"!==i)for(let t of this.#H(e).triggerSpecs)clearTimeout(t.timeout),t.throttledEvent=null;a(r)}},"intersect"===i||"revealed"===i){let r={rootMargin:t.rootMargin};t.root&&(r.root=this.#ee(e,t.root)),t.threshold&&(r.threshold=parseFloat(t.threshold));let s="revealed"===i;t.observer=new IntersectionObserver(e=>{for(let r=0;r<e.length;r++)if(e[r].isIntersecting){this.trigger(e[r].target,"intersect",{},!1),s&&t.observer.disconnect();break}},r),i="intersect";for(let e of n)t.observer.observe(e)}if("every"===i){let r=Object.keys(t).find(e=>"name"!==e);t.interval=setInterval(()=>{e.isConnected?this.#L(e,"every",{},!1):clearInterval(t.interval)},this.parseInterval(r))}if("load"!==i)for(let r of n){let s={fromElt:r,eventName:i,handler:t.handler,capture:!!t.capture,passive:!!t.passive};e._htmx.listeners.push(s),t.listeners.push(s),r.addEventListener(i,t.handler,s)}else t.handler(new CustomEvent("load"))}}#xe(e){let t=e.match(/^([^\[]*)\[([^\]]*)]/);return t?[t[1],t[2]]:[e,null]}#me(t,r){if("{"===t[0]){let i=e.parse(t);for(let e in i){let t=i[e],s=r;t?.target&&(s=this.find(t.target)),this.trigger(s,e,"object"==typeof t?t:{value:t})}}else t.split(",").forEach(e=>this.trigger(r,e.trim(),{}))}#ye(e){let t={},r=Object.getPrototypeOf(this);for(let i of Object.getOwnPropertyNames(r))"constructor"!==i&&"function"==typeof this[i]&&(["find","findAll"].includes(i)?t[i]=(t,r)=>void 0===r?this[i](e,t):this[i](t,r):t[i]=this[i].bind(this));return t}#k(e,t,r,i=!0,s=!0,n=!1){let o={};Object.assign(o,this.#ye(e));let a={},l={scope:a,code:r};this.#$(e,"htmx:scope",l),r=l.code,Object.assign(o,a),Object.assign(o,t);let h=Object.keys(o),c=Object.values(o),u=new(s?this.#l:this.#a)(...h,i?`return (${r})`:r);return n?()=>u.call(e,...c):u.call(e,...c)}process(e,t){if(!e?.isConnected)return;if(!(e instanceof Element)){for(let r of e.children||[])this.process(r,t);return}if(t&&this.#Se(e,!0),this.#V(e))return;if(!this.#L(e,"htmx:before:process"))return;let r=[e],i=this.#f.evaluate(e),s=null;for(;s=i.iterateNext();)r.push(s);for(let e of r)!this.#V(e)&&this.#L(e,"htmx:before:on:init",{},!0)&&this.#ve(e);for(let t of this.#j(e,this.#c))this.#_(t);for(let t of this.#j(e,this.#u))this.#Ee(t);this.#L(e,"htmx:after:process")}#Ee(e){let t=this.#E(e,"hx-boost");if(t&&"false"!==t&&this.#we(e)&&this.#L(e,"htmx:before:init",{},!0)){let r=this.#H(e);r.initialized=!0,r.eventHandler=this.#Q(e),r.boosted=t,this.#J(e),this.#L(e,"htmx:after:init",{},!0)}}#we(e){if(this.#U(e))if("A"===e.tagName){if(""===e.target||"_self"===e.target)return!e.hasAttribute("download")&&!e.getAttribute("href")?.startsWith?.("#")&&this.#Ae(e.href)}else if("FORM"===e.tagName)return"dialog"!==e.method&&this.#Ae(e.action)}#Ae(e){try{return new URL(e,window.location.href).origin===window.location.origin}catch(e){return!1}}#U(e){return!e._htmx?.initialized&&!this.#V(e)}#Se(e,t){let r=[e,...e.querySelectorAll?.("[data-htmx-powered]")??[]];for(let e of r)if(e._htmx){this.#L(e,"htmx:before:cleanup");for(let t of e._htmx.triggerSpecs||[])t.interval&&clearInterval(t.interval),t.timeout&&clearTimeout(t.timeout),t.throttleTimeout&&clearTimeout(t.throttleTimeout),t.observer?.disconnect();for(let t of e._htmx.listeners||[])t.fromElt.removeEventListener(t.eventName,t.handler,t);e.removeAttribute("data-htmx-powered"),this.#L(e,"htmx:after:cleanup"),t&&delete e._htmx}}#Te(e){let t=document.createElement("div");t.hidden=!0,document.body.insertAdjacentElement("afterend",t);let r=e.querySelectorAll?.(this.#S("[hx-preserve]"))||[];for(let e of r){let r=document.getElementById(e.id);r&&this.#Ce(t,r,null)}return t}#qe(e){for(let t of[...e.children]){let e=document.getElementById(t.id);e&&(this.#Ce(e.parentNode,t,e),this.#Se(e),e.remove())}e.remove()}#Ne(e){let t=this.#h.createHTML(e);return Document.parseHTMLUnsafe?.(t,{})||(new DOMParser).parseFromString(t,"text/html")}#Ie(e){let t=e.replace(/<hx-([a-z]+)(\s+|>)/gi,'<template hx type="$1"$2').replace(/<\/hx-[a-z]+>/gi,"</template>"),r="";t=t.replace(/<head(\s[^>]*)?>[\s\S]*?<\/head>/i,e=>(r=this.#Ne(e).title,""));let i,s,n=t.match(/<([a-z][^\/>\x20\t\r\n\f]*)/i)?.[1]?.toLowerCase();if("html"===n||"body"===n?(i=this.#Ne(t),s=document.createDocumentFragment(),s.append(i.body)):(i=this.#Ne(`<template>${t}</template>`),s=i.querySelector("template").content),!r){let e=s.querySelector("title:not(svg title)");e&&(r=e.textContent,e.remove())}return this.#Me(s),{fragment:s,title:r}}#Oe(e,t,r,i){let s=t.id?"#"+CSS.escape(t.id):null,[,n,o]=r.match(/^(\S+):(.+)/)??[];n&&([r,s]=[n,o||s]),"true"!==r&&r||(r="outerHTML");let a=this.#He(r);if(s=a.target||s,a.strip??=!a.style.startsWith("outer"),!s)return;let l=this.#be(i,s);for(let r of l){let s=document.createDocumentFragment();s.append(t.cloneNode(!0)),e.push({type:"oob",fragment:s,target:r,swapSpec:a,sourceElement:i})}t.remove()}#Le(e,t,r){let i=[];if(r)for(let s of r.split(",")){let[r,n="true"]=s.split(/:(.*)/);for(let s of e.querySelectorAll(r))this.#Oe(i,s,n,t)}for(let r of e.querySelectorAll(this.#S("[hx-swap-oob]"))){let e=this.#R(r,"hx-swap-oob"),s=r.getAttribute(e);r.removeAttribute(e),this.#Oe(i,r,s,t)}return i}#ke(e,t,r){t?t.before(...r.childNodes):e.append(...r.childNodes)}#He(t){t=t.trim();let r=this.config.defaultSwap;if(t&&!/^\S*:/.test(t)){let e=t.match(/^(\S+)\s*(.*)$/);r=e[1],t=e[2]}return{style:this.#B(r),...e.parse(t)}}#Ve(e,t){let r=[];for(let i of e.querySelectorAll("template[hx]")){let e=i.getAttribute("type");if("partial"===e){let e=this.#P(i,"hx-target")||(i.id?"#"+CSS.escape(i.id):null);if(e){this.#Me(i.content);let s=this.#He(this.#P(i,"hx-swap")||this.config.defaultSwap);s.ignoreTitle&&(t.title=null);let n=this.#be(t.sourceElement,e);for(let e of n.length?n:[null])r.push({type:"partial",fragment:i.content.cloneNode(!0),target:e,swapSpec:s,sourceElement:t.sourceElement})}}else this.#$(i,"htmx:process:"+e,{ctx:t,tasks:r});i.remove()}return r}#Pe(e,t,r,i){try{null!=r&&e.setSelectionRange&&e.setSelectionRange(r,i),e.focus(t)}catch(e){}}#Re(e){let t=this.#j(e,"[autofocus]")[0];t&&this.#Pe(t)}#je(e){return e===window||e===document?document.scrollingElement:e}#Be(e,t){if(e.scroll){let r=e.scrollTarget?this.#je(this.#ze(t,e.scrollTarget)):t;r&&("top"===e.scroll?r.scrollTop=0:"bottom"===e.scroll&&(r.scrollTop=r.scrollHeight))}if("top"===e.show||"bottom"===e.show){let r=e.showTarget?this.#je(this.#ze(t,e.showTarget)):t;r?.scrollIntoView?.("top"===e.show)}}#Fe(e){e.request?.anchor&&document.getElementById(e.request.anchor)?.scrollIntoView({block:"start",behavior:"auto"})}#Me(e){let t=this.#j(e,"script");for(let e of t){let t=document.createElement("script");for(let r of e.attributes)t.setAttribute(r.name,r.value);this.config.inlineScriptNonce&&(t.nonce=this.config.inlineScriptNonce),t.textContent=this.#h.createScript(e.textContent),e.replaceWith(t)}}initialize(){this.config.history&&!this.#g&&(this.#g=!0,window.navigation&&!/firefox/i.test(navigator.userAgent)?navigation.addEventListener("navigate",e=>{"traverse"===e.navigationType&&e.canIntercept&&!e.hashChange&&e.intercept({handler:()=>this.#$e()})}):window.addEventListener("popstate",e=>this.#$e(e.state))),this.process(document.body)}async swap(e){try{let{fragment:t,title:r}=this.#Ie(e.text);e.title=r;let i=[],s=this.#Le(t,e.sourceElement,e.selectOOB),n=this.#Ve(t,e);i.push(...s,...n);let o=n.length||s.length&&!this.config.allowEmptySwapAfterOOB,a=this.#De(e,t,o);if(a&&i.unshift(a),!this.#L(e.sourceElement,"htmx:before:swap",{ctx:e,tasks:i}))return;this.#We(e);let l=[],h=[];for(let t of i)t.swapSpec?.transition??a?.transition??e.transition?h.push(t):l.push(this.#N(t));if(h.length>0){let t=async()=>{for(let e of h)await this.#N(e,!1)};l.push(this.#_e(t,e))}await Promise.all(l),!e.sourceElement?.isConnected&&a?.target?.isConnected&&(e.sourceElement=a.target),this.#L(e.sourceElement,"htmx:after:swap",{ctx:e}),e.title&&"none"!==e.swap&&(document.title=e.title),this.#Fe(e)}finally{this.#L(e.sourceElement,"htmx:finally:swap",{ctx:e})}}#De(e,t,r){let i=this.#He(e.swap||this.config.defaultSwap);if(i.ignoreTitle&&(e.title=null),"delete"===i.style||(t.querySelector("body")||t).childElementCount>0||t.textContent.trim()||(i.swapEmpty??!r)){if(e.select){let r=t.querySelectorAll(e.select);(t=document.createDocumentFragment()).append(...r)}return this.#D(e.sourceElement)&&(i.show||="top"),{type:"main",fragment:t,target:this.#K(e.sourceElement||document.body,i.target||e.target),swapSpec:i,sourceElement:e.sourceElement,transition:e.transition&&!1!==i.transition}}}async#N(e,t=!0){let{target:r,swapSpec:i,fragment:s}=e;if("string"==typeof r&&(r=document.querySelector(r)),!r)return;"string"==typeof i&&(i=this.#He(i));let n,o=i.style;if("none"===o)return;if("BODY"===s.firstElementChild?.tagName){const e=r===document.body&&o.startsWith("outer");e&&"outerHTML"===o&&(o="outerSync"),i.strip??=!e}if(i.strip&&s.firstElementChild&&(s=document.createDocumentFragment(),s.append(...(e.fragment.firstElementChild.content||e.fragment.firstElementChild).childNodes)),this.#Ue(r,"htmx-swapping"),t&&e.swapSpec?.swap&&await this.timeout(e.swapSpec?.swap),"delete"===o)return void(r.parentNode&&(this.#Se(r),r.parentNode.removeChild(r)));let a=[],l=i.settle??this.config.defaultSettleDelay,h=r.parentNode;if("innerHTML"===o||"outerHTML"===o&&h){let e=document.activeElement;if(e?.id){let t,r;try{t=e.selectionStart,r=e.selectionEnd}catch(e){}n={elt:e,start:t,end:r}}a=t&&l?this.#Qe(s,r):[]}let c=this.#Te(s),u=[...s.childNodes];try{if("innerHTML"===o){for(const e of r.children)this.#Se(e);r.replaceChildren(...s.childNodes)}else if("textContent"===o){for(const e of r.querySelectorAll("[data-htmx-powered]"))this.#Se(e);r.textContent=s.textContent}else if("outerHTML"===o)h&&(this.#ke(h,r,s),this.#Se(r),h.removeChild(r),r=u.find(e=>1===e.nodeType)||h);else if("outerSync"===o){this.#Je(r,s.firstElementChild);for(const e of r.children)this.#Se(e);r.replaceChildren(...s.firstElementChild.childNodes),u=[r]}else if("innerMorph"===o)this.#I(r,s,!0),u=[...r.childNodes];else if("outerMorph"===o)this.#I(r,s,!1),u.push(r);else if("beforebegin"===o)h&&this.#ke(h,r,s);else if("afterbegin"===o)this.#ke(r,r.firstChild,s);else if("beforeend"===o)this.#ke(r,null,s);else if("afterend"===o)h&&this.#ke(h,r.nextSibling,s);else{let e=this.#i.get("handle_swap")||[],t=!1;for(const n of e){let e=n(o,r,s,i);if(e){t=!0,Array.isArray(e)&&(u=e);break}}if(!t)throw new Error(`Unknown swap style: ${o}`)}}finally{this.#Xe(r,"htmx-swapping")}if(e.target=r,this.#qe(c),n&&!n.elt.matches(":focus")){let e=document.getElementById(n.elt.id);if(e){let t={preventScroll:void 0!==i.focusScroll?!i.focusScroll:!this.config.defaultFocusScroll};this.#Pe(e,t,n.start,n.end)}}this.#L(r,"htmx:before:settle",{task:e,newContent:u,settleTasks:a});for(const e of u)this.#Ue(e,"htmx-added");if(t&&a.length>0){this.#Ue(r,"htmx-settling"),await this.timeout(l);for(let e of a)e();this.#Xe(r,"htmx-settling")}this.#L(r,"htmx:after:settle",{task:e,newContent:u,settleTasks:a});for(const e of u)this.#Xe(e,"htmx-added"),this.process(e),this.#Re(e);this.#Be(i,r)}#L(e,t,r={},i=!0){if(r.error){let i=`htmx: ${t}: ${r.error.message??r.error}`;r.error instanceof Error?console.error(i,r.error,{elt:e,detail:r}):console.error(i,{elt:e,detail:r})}else r.warn?console.warn(`htmx: ${t}: ${r.warn}`,{elt:e,detail:r}):this.config.logAll&&console.log(`htmx: ${t}`,{elt:e,detail:r});return e=this.#Ge(e),this.#$(e,t,r),this.trigger(e,this.#F(t),r,i)}#$(e,t,r={}){let i=this.#i.get(t.replace(/:/g,"_"));if(i){r.cancelled=!1;for(const t of i)if(!1===t(e,r)||r.cancelled)return r.cancelled=!0,!1}return!0}timeout(e){if((e=this.parseInterval(e))>0)return new Promise(t=>setTimeout(t,e))}onLoad(e){this.on(this.#F("htmx:after:process"),t=>{e(t.target)})}on(e,t,r){let i,s=document;return void 0===r?(i=e,r=t):(s=this.#Ge(e),i=t),s.addEventListener(i,r),r}find(e,t){return this.#ze(e,t)}findAll(e,t){return this.#be(e,t)}parseInterval(e){if("number"==typeof e)return e;let[,t,r]=e?.match(/^([\d.]+)(ms|s|m)?$/)||[],i=parseFloat(t)*({ms:1,s:1e3,m:6e4}[r]||1);return isNaN(i)?void 0:i}trigger(e,t,r={},i=!0){e=this.#Ge(e);let s=new CustomEvent(t,{detail:r,cancelable:!0,bubbles:i,composed:!0}),n=e?.isConnected?e:document;return!r?.cancelled&&n.dispatchEvent(s)}ajax(e,t,r){(!r||r instanceof Element||"string"==typeof r)&&(r={target:r});let i="string"==typeof r.source?document.querySelector(r.source):r.source;if("string"==typeof r.source&&!i)return Promise.reject(new Error("Source not found"));i||=document.body;let s=this.#T(i,r.event||{});return Object.assign(s,r),r.target&&(s.target=this.#K(document.body,r.target),!s.target)?Promise.reject(new Error("Target not found")):(Object.assign(s.request,{action:t,method:e.toUpperCase()}),r.headers&&Object.assign(s.request.headers,r.headers),this.#X(s))}#Ke(e){this.config.history&&(history.pushState({htmx:!0},"",e),this.#L(document,"htmx:after:history:push",{path:e}))}#Ye(e){this.config.history&&(history.replaceState({htmx:!0},"",e),this.#L(document,"htmx:after:history:replace",{path:e}))}async#$e(e,t){if(await this.timeout(1),e??=history.state,!e?.htmx)return;this.#p?.abort(),t=t||location.pathname+location.search;let r=document.querySelector(this.#S("[hx-history-elt]"))||document.body;if(this.#L(document,"htmx:before:history:restore",{path:t,cacheMiss:!0})){if("reload"!==this.config.history)return this.#p=new AbortController,this.ajax("GET",t,{target:r,swap:"outerSync",select:r!==document.body?this.#S("[hx-history-elt]"):void 0,request:{headers:{"HX-History-Restore-Request":"true"},signal:this.#p.signal}});this._loc.reload()}}#Ze(e){let{sourceElement:t,push:r,replace:i,hx:s,response:n}=e;if((s?.pushurl||s?.replaceurl)&&(r=s.pushurl,i=s.replaceurl),null==r&&null==i&&this.#D(t)&&(r="true"),"false"!==r&&!1!==r||(r=null),"false"!==i&&!1!==i||(i=null),!r&&!i)return null;let o=r||i;if("true"===o){let t=n?.raw?.url||e.request.action,r=new URL(t,location.href);o=r.pathname+r.search+(e.request.anchor?"#"+e.request.anchor:"")}return{type:r?"push":"replace",path:o}}#We(e){if(!this.config.history)return;history.state?.htmx||history.replaceState({htmx:!0},"",location.href);let t=this.#Ze(e);if(!t)return;let r={history:t,sourceElement:e.sourceElement,response:e.response};this.#L(document,"htmx:before:history:update",r)&&("push"===t.type?this.#Ke(t.path):this.#Ye(t.path),this.#L(document,"htmx:after:history:update",r))}#ve(e){if(e._htmx?.onInitialized)return;let t=this.#v("hx-on"),r=this.config.metaCharacter||":",i=t=>async r=>{try{await this.#k(e,{event:r},`with(event?.detail||{}){${t}}`,!1)}catch(t){"symbol"!=typeof t&&this.#L(e,"htmx:error",{error:t})}};for(let s of e.getAttributeNames()){let n=t.find(e=>s.startsWith(e));if(!n)continue;this.#H(e).onInitialized=!0;let o=s.substring(n.length),a=e.getAttribute(s);if(!o){for(let t of a.split(/;(?=[^;]*->)/)){let r=t.indexOf("->");-1!==r&&this.#O(e,t.substring(0,r).trim(),i(t.substring(r+2).trim()))}continue}if(o[0]!==r)continue;let l=o.substring(1);l.startsWith(r)&&(l="htmx"+r+l.substring(1)),this.#O(e,l,i(a))}}#he(e){let t,r=e.sourceElement,i=this.#E(r,"hx-indicator");if(i)t=this.#be(r,i,"hx-indicator");else{if(r===document.body)return;t=[r]}for(const r of t){e.indicators.push(r);let t=this.#W(r);t.rc=(t.rc||0)+1,this.#Ue(r,this.config.requestClass)}}#pe(e){for(let t of e){let e=this.#W(t);e.rc&&--e.rc<=0&&(this.#Xe(t,this.config.requestClass),delete e.rc)}}#ce(e){let t=e.sourceElement,r=this.#E(t,"hx-disable");if(r)for(let i of this.#be(t,r,"hx-disable")){e.disabledElements.push(i);let t=this.#W(i);t.dc=(t.dc||0)+1,i.disabled=!0}}#ge(e){for(const t of e){let e=this.#W(t);e.dc&&--e.dc<=0&&(t.disabled=!1,delete e.dc)}}#C(e,t,r,i,s){if(i&&t&&!t.reportValidity())return;r??=t&&"submit"===e.type?e:null;let n=t?new FormData(t):new FormData,o=t?new Set(t.elements):new Set;if(!t){if(i&&e.reportValidity&&!e.reportValidity())return;this.#et(e,o,n,s)}r?.name&&(n.append(r.name,r.value),o.add(r));let a=this.#E(e,"hx-include");if(a)for(let t of this.#be(e,a)){if(i&&t.reportValidity&&!t.reportValidity())return;this.#et(t,o,n)}return n}#et(e,t,r,i){let s=e.tagName,n=[];"BUTTON"===s||s.includes("-")?n=[e]:(["INPUT","SELECT","TEXTAREA","FIELDSET"].includes(s)||!i&&e!==document.body)&&(n=this.#j(e,"[name]:not(button)"));for(let e of n){let i=e.name||e.getAttribute?.("name");if(!i||e.matches(":disabled")||t.has(e))continue;t.add(e);let s=e.type;if("checkbox"===s||"radio"===s||"INPUT"!==e.tagName&&"checked"in e)e.checked&&r.append(i,e.value);else if("file"===s)for(let t of e.files)r.append(i,t);else if("select-multiple"===s)for(let t of e.selectedOptions)r.append(i,t.value);else if(Array.isArray(e.value))for(let t of e.value)r.append(i,t);else r.append(i,e.value)}}#q(t,r,i,s={}){let n=this.#E(t,r);if(!n)return null;let o=this.#ie(n);if(o)return 0!==o.indexOf("{")&&(o="{"+o+"}"),this.#k(t,s,o,!0).then(e=>{i(e)});i(e.parse(n))}#tt(e){let t=e.trim();return t.startsWith("<")&&t.endsWith("/>")?t.slice(1,-2):t}#be(t,r,i,s){let n=r??t,o=r?this.#Ge(t)||document.body:document;if(n.startsWith("global "))return this.#be(o,n.slice(7),i,!0);let a=n?e.split(n):[],l=[],h=[];for(const e of a){let t,r=this.#tt(e);if(r.startsWith("closest "))t=o.closest(r.slice(8));else if(r.startsWith("find "))t=o.querySelector(r.slice(5));else if(r.startsWith("findAll "))l.push(...o.querySelectorAll(r.slice(8)));else if("next"===r||"nextElementSibling"===r)t=o.nextElementSibling;else if(r.startsWith("next "))t=this.#rt(o,r.slice(5),!!s);else if("previous"===r||"previousElementSibling"===r)t=o.previousElementSibling;else if(r.startsWith("previous "))t=this.#it(o,r.slice(9),!!s);else if("document"===r)t=document;else if("window"===r)t=window;else if("body"===r)t=document.body;else if("host"===r)t=o.getRootNode().host;else if("this"===r){if(i){l.push(...this.#z(o,i));continue}t=o}else h.push(r);t&&l.push(t)}if(h.length>0){let e=h.join(","),t=this.#st(o,!!s);l.push(...t.querySelectorAll(e))}return[...new Set(l)]}#rt(e,t,r){return this.#nt(this.#st(e,r).querySelectorAll(t),e,Node.DOCUMENT_POSITION_PRECEDING)}#it(e,t,r){let i=[...this.#st(e,r).querySelectorAll(t)].reverse();return this.#nt(i,e,Node.DOCUMENT_POSITION_FOLLOWING)}#nt(e,t,r){for(const i of e)if(i.compareDocumentPosition(t)===r)return i}#st(e,t){return e.isConnected&&e.getRootNode?e.getRootNode?.({composed:t}):document}#ee(e,t,r){let i=this.#be(e,t,r)[0];return i||console.warn(`htmx: '${t}' on ${r} did not match any element`,{elt:e,selector:t,attr:r}),i}#ze(e,t,r){return this.#be(e,t,r)[0]}#ie(e){if(null!=e){if(e.startsWith("js:"))return e.substring(3);if(e.startsWith("javascript:"))return e.substring(11)}}#ae(e){let t=this.#H(e);if(t.abortInitialized)return;t.abortInitialized=!0;let r=()=>{this.#oe(e).abort()};e.addEventListener("htmx:abort",r),t.listeners.push({fromElt:e,eventName:"htmx:abort",handler:r})}#I(e,t,r){let{persistentIds:i,idMap:s}=this.#ot(e,t),n=document.createElement("div");n.hidden=!0,document.body.after(n);let o={target:e,idMap:s,persistentIds:i,pantry:n,futureMatches:new WeakSet};r?this.#at(o,e,t):this.#at(o,e.parentNode,t,e,e.nextSibling),this.#Se(n),n.remove()}#at(e,t,r,i=null,s=null){t instanceof HTMLTemplateElement&&r instanceof HTMLTemplateElement&&(t=t.content,r=r.content),i||=t.firstChild;let n=r.firstChild;for(;n;){let r;if(i&&i!=s&&(r=this.#lt(e,n,i,s),r&&r!==i)){let o=i;for(;o&&o!==r;){let r=o;o=o.nextSibling,r instanceof Element&&(e.idMap.has(r)||this.#ht(e,r,n))?this.#Ce(t,r,s):this.#ct(e,r)}}if(!r&&n instanceof Element&&e.persistentIds.has(n.id)){let s=CSS.escape(n.id);r=e.target.id===n.id&&e.target||e.target.querySelector(`[id="${s}"]`)||e.pantry.querySelector(`[id="${s}"]`);let o=r;for(;o=o.parentNode;){let t=e.idMap.get(o);t&&(t.delete(r.id),t.size||e.idMap.delete(o))}this.#Ce(t,r,i)}if(r){this.#ut(r,n,e),i=r.nextSibling,n=n.nextSibling;continue}let o=n.nextSibling;if(e.idMap.has(n)){let r=document.createElement(n.tagName);t.insertBefore(r,i),this.#ut(r,n,e),this.process(r),i=r.nextSibling}else t.insertBefore(n,i),i=n.nextSibling;n=o}for(;i&&i!=s;){let t=i;i=i.nextSibling,this.#ct(e,t)}}#ht(e,t,r){if(e.futureMatches.has(t))return!0;for(let i=r.nextSibling,s=0;i&&s<this.config.morphScanLimit;i=i.nextSibling,s++)if(i instanceof Element&&t.isEqualNode(i))return e.futureMatches.add(t),!0;return!1}#lt(e,t,r,i){if(3===t.nodeType)return 3===r?.nodeType?r:null;if(!(t instanceof Element))return null;let s=null,n=0,o=this.config.morphScanLimit,a=e.idMap.get(t),l=a?.size||0;if(t.id&&!a)return null;let h=r;for(;h&&h!=i;){let r=e.idMap.get(h);if(this.#o.isSoftMatch(h,t)){if(r&&a&&[...r].some(e=>a.has(e)))return h;if(!r){if(o>0&&h.isEqualNode(t))return h;s||(s=h)}}if(n+=r?.size||0,n>l)break;if(null!=document.activeElement?.selectionStart&&h.contains(document.activeElement))break;if(--o<1&&0===l)break;h=h.nextSibling}return s&&this.#ht(e,s,t)?null:s}#M(e,t){return e instanceof Element&&e.tagName===t.tagName&&(!("SCRIPT"===e.tagName&&!e.isEqualNode(t))&&(!e.id||e.id===t.id))}#ct(e,t){e.idMap.has(t)?this.#Ce(e.pantry,t,null):(this.#Se(t),t.remove())}#Ce(e,t,r){if(e.moveBefore)try{return void e.moveBefore(t,r)}catch(e){}e.insertBefore(t,r)}#ut(e,t,r){if(3===e.nodeType)return void(e.nodeValue!==t.nodeValue&&(e.nodeValue=t.nodeValue));if(this.config.morphSkip&&e.matches?.(this.config.morphSkip))return;if(!this.#$(e,"htmx:before:morph:node",{oldNode:e,newNode:t}))return;this.#Je(e,t),e instanceof HTMLTextAreaElement&&document.activeElement!==e&&e.defaultValue!=t.defaultValue&&(e.value=t.value),this.config.morphSkipChildren&&e.matches?.(this.config.morphSkipChildren)||e.isEqualNode(t)&&"TEMPLATE"!==t.tagName&&!t.querySelector?.("template")||this.#at(r,e,t)}#Je(e,t){let r=this.config.morphIgnore||[],i=!1,s=e=>this.#v("hx-").some(t=>e.startsWith(t));for(const n of t.attributes)if(!r.some(e=>n.name.startsWith(e))&&e.getAttribute(n.name)!==n.value){if(s(n.name)&&(i=!0),!this.#$(e,"htmx:before:morph:attr",{attrName:n.name,newValue:n.value}))continue;e.setAttribute(n.name,n.value),"value"===n.name&&e instanceof HTMLInputElement&&"file"!==e.type&&document.activeElement!==e&&(e.value=n.value)}for(let n=e.attributes.length-1;n>=0;n--){let o=e.attributes[n];if(o&&!t.hasAttribute(o.name)&&!r.some(e=>o.name.startsWith(e))){if(s(o.name)&&(i=!0),!this.#$(e,"htmx:before:morph:attr",{attrName:o.name,newValue:null}))continue;e.removeAttribute(o.name)}}i&&this.#Se(e,!0)}#dt(e,t,r,i){for(const s of i)if(t.has(s.id)){let t=s;for(;t&&t!==r;){let r=e.get(t);null==r&&(r=new Set,e.set(t,r)),r.add(s.id),t=t.parentElement}}}#ot(e,t){let r=this.#j(e,"[id]"),i=t.querySelectorAll("[id]"),s=this.#ft(r,i),n=new Map;return this.#dt(n,s,e.parentElement,r),this.#dt(n,s,t,i),{persistentIds:s,idMap:n}}#ft(e,t){let r=new Set,i=new Map;for(const{id:t,tagName:s}of e)i.has(t)?r.add(t):t&&i.set(t,s);let s=new Set;for(const{id:e,tagName:n}of t)s.has(e)?r.add(e):i.get(e)===n&&s.add(e);for(const e of r)s.delete(e);return s}#fe(t){let r=t.response.raw.status,i=this.config.noSwap.map(e=>e+""),s=r+"";for(let r of[s,s.slice(0,2)+"x",s[0]+"xx"]){if(i.includes(r))return void(t.swap="none");let s=this.#E(t.sourceElement,"hx-status:"+r);if(s)return void e.merge(s,t)}}#_e(e,t){return new Promise(r=>{this.#m||=[],this.#m.push({task:e,resolve:r,ctx:t}),this.#x||this.#mt()})}async#mt(){if(0===this.#m.length||this.#x)return;this.#x=!0;let{task:e,resolve:t,ctx:r}=this.#m.shift();try{if(document.startViewTransition){let t={task:e,ctx:r};this.#L(r.sourceElement,"htmx:before:viewTransition",t),await document.startViewTransition(t.task).finished,this.#L(r.sourceElement,"htmx:after:viewTransition",t)}else await e()}catch(e){}finally{this.#x=!1,t(),this.#mt()}}#Qe(e,t){let r=["class","style","width","height"],i=t.querySelectorAll("[id]"),s=Object.fromEntries([...i].map(e=>[e.id,e])),n=e.querySelectorAll("[id]"),o=[];for(let e of n){let t=s[e.id];if(t?.tagName===e.tagName){let i=e.cloneNode(!1);for(let i of r)t.hasAttribute(i)?e.setAttribute(i,t.getAttribute(i)):e.removeAttribute(i);o.push(()=>{this.#Je(e,i)})}}return o}#Ue(e,t){e?.classList?.add?.(t)}#Xe(e,t){e?.classList?.remove?.(t),0===e?.classList?.length&&e.removeAttribute("class")}#Ge(e){return"string"==typeof e?this.find(e):e}#F(e){return this.config.metaCharacter?e.replace(/:/g,this.config.metaCharacter):e}}})();
(() => {
  // static/js/cues.js
  var Drawing = class {
    constructor(root) {
      const all = (selector) => [...root.querySelectorAll(selector)];
      this.frames = JSON.parse(root.querySelector('script[type="application/json"]').textContent);
      [this.first, this.low, this.high] = (root.dataset.window ?? "0 0 Infinity").split(" ").map(Number);
      this.cues = all("[data-at]").map((element) => ({
        element,
        changes: element.dataset.at.split("|").map((change) => change.split(":"))
      }));
      this.texts = all("[data-text]");
      this.attributes = all("[data-set]");
      this.pulses = all(".pulse");
    }
    frame(step) {
      return this.frames[step - this.first];
    }
    show(step) {
      for (const { element, changes } of this.cues) {
        const state = changes.findLast(([from]) => from <= step)?.[1] ?? "";
        if ("says" in element.dataset) setText(element, state);
        else if (element.dataset.state !== state) element.dataset.state = state;
      }
      const frame = this.frame(step);
      for (const element of this.texts) setText(element, frame[element.dataset.text]);
      for (const element of this.attributes) {
        const [name, key] = element.dataset.set.split(":");
        element.setAttribute(name, frame[key]);
      }
      for (const animation of this.pulses.flatMap((pulse) => pulse.getAnimations())) {
        animation.currentTime = 0;
      }
    }
  };
  function setText(element, text) {
    if (element.textContent === text) return;
    if (element.childNodes.length === 1 && element.firstChild instanceof Text) element.firstChild.data = text;
    else element.textContent = text;
  }
  function showPlaying(button, playing) {
    button.querySelector("use").setAttribute("href", playing ? "#i-pause" : "#i-play");
    setText(button.querySelector("span"), playing ? "Pause" : "Play");
  }
  var retry;
  function keepAddress(url) {
    clearTimeout(retry);
    if (location.pathname + location.search === url.pathname + url.search) return;
    try {
      history.replaceState(null, "", url);
    } catch {
    }
    retry = setTimeout(keepAddress, 400, url);
  }
  function releaseAddress() {
    clearTimeout(retry);
  }

  // static/js/busy.js
  var TRIES = 10;
  async function patientFetch(address, options2) {
    for (let tries = 1; ; tries++) {
      const response = await fetch(address, options2);
      if (!response.headers.has("Loopwalk-Busy") || tries === TRIES) return response;
      await new Promise((resume2) => setTimeout(resume2, 1e3 * Number(response.headers.get("Retry-After"))));
    }
  }

  // static/js/lab.js
  var press = Promise.resolve();
  function released() {
    return press;
  }
  function showField(field) {
    field?.closest(".lab .control, .lab .field-error")?.scrollIntoView({ block: "nearest" });
  }
  function showRefusal(root) {
    const error = root.querySelector(".lab form .field-error");
    showField(root.querySelector(".lab .control:focus-within") ?? error);
  }
  function keepLies(root) {
    const typed = /* @__PURE__ */ new Map();
    const note2 = ({ target }) => target instanceof HTMLTextAreaElement && typed.set(target, target.value);
    root.addEventListener("input", note2);
    return () => {
      root.removeEventListener("input", note2);
      for (const [box, text] of typed) if (box.value !== text) box.value = text;
    };
  }
  addEventListener("pointerdown", ({ target, button }) => {
    const pressable = ".lab :is(button, summary, label, a, [type=checkbox])";
    if (button !== 0 || !(target instanceof Element) || !target.closest(pressable)) return;
    if (target.matches("select")) return;
    press = new Promise((done) => {
      const afterClick = () => setTimeout(done);
      addEventListener("pointerup", afterClick, { once: true });
      addEventListener("pointercancel", afterClick, { once: true });
    });
  });
  addEventListener("popstate", () => {
    const field = document.querySelector(".lab input:focus");
    if (!(field instanceof HTMLInputElement)) return;
    field.value = field.defaultValue;
    field.blur();
  });
  addEventListener("keyup", ({ key }) => {
    if (key === "Tab") showField(document.activeElement);
  });
  addEventListener("click", (event) => {
    const fields = event.target instanceof Element && event.target.closest("#fault-add")?.parentElement;
    if (!fields || !(event.detail || fields.matches(":focus-within"))) return;
    const choice = fields.querySelector("select");
    if (!choice || choice.value) return;
    event.preventDefault();
    choice.setCustomValidity("Choose what to break.");
    choice.reportValidity();
    for (const type of ["input", "blur"]) {
      choice.addEventListener(type, () => choice.setCustomValidity(""), { once: true });
    }
  });

  // static/js/addresses.js
  var isStatic = "static" in document.documentElement.dataset;
  addEventListener("htmx:config:request", ({ detail }) => {
    detail.ctx.fetch = (...request) => patientFetch(...request).finally(released);
  });
  function changed(url, query = "") {
    const result = new URL(url, location.href);
    for (const [key, value] of new URLSearchParams(query)) {
      if (value) result.searchParams.set(key, value);
      else result.searchParams.delete(key);
    }
    return result;
  }
  function atStep(url, step) {
    if (isStatic) return changed(url, `call=&step=${step}`);
    const result = changed(url, "call=");
    result.pathname = result.pathname.replace(/[^/]+\/$/, `${step}/`);
    return result;
  }
  function stepOf(url) {
    return Number(isStatic ? url.searchParams.get("step") : url.pathname.split("/").at(-2));
  }
  var swapping = (root) => ({ source: root, sourceElement: root, target: root, swap: "outerMorph" });
  var asking = (root, guest) => guest ? { "Loopwalk-Player": root.id } : {};
  function morph(root, text) {
    return htmx.swap({ ...swapping(root), text });
  }
  async function fragment(root, url, guest, signal) {
    try {
      const response = await patientFetch(url, { headers: { "HX-Request": "true", ...asking(root, guest) }, signal });
      return response.ok ? await response.text() : "";
    } catch {
      return "";
    }
  }
  async function load(root, url, guest) {
    root.setAttribute("aria-busy", "true");
    if (!isStatic) {
      await htmx.ajax("GET", url.pathname + url.search, { ...swapping(root), headers: asking(root, guest) });
    } else if (!guest) {
      location.assign(url);
      await new Promise((back) => addEventListener("pageshow", back, { once: true }));
      root.removeAttribute("aria-busy");
    } else {
      const script = document.createElement("script");
      script.src = url.href.replace(/\.html(\?.*)?$/, ".js");
      await new Promise((done) => {
        script.onload = script.onerror = done;
        document.head.append(script);
      });
      script.remove();
      const text = script.drawn?.replaceAll("compact-guest", root.id);
      if (text) await morph(root, text);
    }
    const swapped = !root.hasAttribute("aria-busy");
    root.removeAttribute("aria-busy");
    return swapped;
  }

  // static/js/racing.js
  var LONGEST_PLAY_MS = 2e4;
  function racerOf(root) {
    const knots = root.dataset.knots.split(" ").map((knot) => knot.split(":").map(Number));
    return { drawing: new Drawing(root), times: root.dataset.times.split(" ").map(Number), knots };
  }
  var distanceOf = (knots, ms) => interpolated(knots, ms);
  var momentAt = (knots, distance) => interpolated(knots.map(([ms, along]) => [along, ms]), distance);
  function interpolated(points, x) {
    const after = points.findIndex(([each]) => x < each);
    if (after < 0) return points.at(-1)[1];
    const [[x0, y0], [x1, y1]] = [points[after - 1], points[after]];
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
  }
  function showRacers(racers, ms) {
    for (const racer of racers) {
      const step = racer.times.findLastIndex((time) => time <= ms) + 1;
      if (step !== racer.step) racer.drawing.show(racer.step = step);
    }
  }
  function clockReading(ms) {
    if (ms < 59950) return `${(Math.round(ms / 100) / 10).toFixed(1)} s`;
    const [size, large, small] = ms < 3599500 ? [1e3, "min", "s"] : [6e4, "h", "min"];
    const count = Math.round(ms / size);
    const whole = `${Math.floor(count / 60).toLocaleString("en-US")} ${large}`;
    return count % 60 ? `${whole} ${count % 60} ${small}` : whole;
  }
  function startClock(from, knots, msAgo = 0) {
    const began = performance.now() - msAgo;
    const speed = Math.max(1, knots.at(-1)[1] / LONGEST_PLAY_MS);
    return () => momentAt(knots, distanceOf(knots, from) + (performance.now() - began) * speed);
  }

  // static/js/choices.js
  function keepAnswers(root) {
    const name = (choice) => `${choice.parentElement?.textContent}
${choice.textContent}`;
    const opened = new Set([...root.querySelectorAll(".choice[open]")].map(name));
    return () => {
      for (const choice of root.querySelectorAll(".choice")) {
        choice.toggleAttribute("open", opened.has(name(choice)));
      }
    };
  }
  addEventListener("click", ({ target }) => {
    const choice = target instanceof Element && target.closest(".choice > summary")?.parentElement;
    if (!choice) return;
    choice.addEventListener("toggle", () => choice.scrollIntoView({ block: "nearest" }), { once: true });
  });

  // static/js/keys.js
  var COMMANDS = {
    " ": "play",
    ArrowRight: "next",
    PageDown: "next",
    ArrowLeft: "back",
    PageUp: "back",
    r: "reset",
    R: "reset",
    f: "toggle",
    F: "toggle"
  };
  function commandFor(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return null;
    if (document.querySelector("dialog[open]")) return null;
    const command = COMMANDS[key];
    if (!command || event.repeat && command !== "next" && command !== "back") return null;
    if (target.closest(".for-host")) {
      if (key.startsWith("Page") || key.startsWith("Arrow") && target.matches("select")) return command;
    }
    if (target.matches("[data-speed]")) return key.startsWith("Page") ? command : null;
    if (target.matches("input:not([data-scrubber]), select, textarea, [contenteditable]")) return null;
    if (key === " " && target.matches("button, summary")) return null;
    return command;
  }

  // static/js/share.js
  function drawShare(root, url) {
    const link = root.querySelector('[data-share="link"]');
    if (!link) return;
    link.value = url;
    const framed = new URL(url);
    framed.pathname = framed.pathname.replace("/play/", "/embed/");
    framed.searchParams.delete("lab");
    const code = root.querySelector('[data-share="frame"]');
    const source = framed.href.replaceAll("&", "&amp;");
    code.value = code.defaultValue.replace(/src="[^"]*"/, () => `src="${source}"`);
  }
  async function copyFrom(field) {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    if (!navigator.clipboard) return document.execCommand("copy");
    return navigator.clipboard.writeText(field.value).then(() => true, () => document.execCommand("copy"));
  }
  var NOT_COPIED = "It is selected: copy it with your keyboard, or by holding a finger on it.";
  addEventListener("click", async ({ target }) => {
    if (!target.dataset?.copy) return;
    const field = document.querySelector(`[data-share="${target.dataset.copy}"]`);
    const said = document.querySelector("[data-copied]");
    said.textContent = await copyFrom(field) ? "Copied." : NOT_COPIED;
  });

  // static/js/stage.js
  var MARGIN = 6;
  var PHONE = matchMedia("(max-width: 820px)");
  function showActors(root, mayMovePage) {
    const drawings = PHONE.matches ? ".pictures, .view:not(.topology)" : ".pictures[tabindex]";
    const pictures = [...root.querySelectorAll(drawings)].find((each) => each.clientHeight);
    const panel2 = root.querySelector(".console");
    if (!pictures) return;
    const actors = acting(pictures);
    const view = pictures.getBoundingClientRect();
    for (const actor of actors) {
      const box = actor.getBoundingClientRect();
      pictures.scrollLeft += overhang(box.left, box.right, view.left, view.right);
      pictures.scrollTop += overhang(box.top, box.bottom, view.top, view.bottom);
    }
    if (!mayMovePage || !panel2 || getComputedStyle(panel2).position !== "sticky") return;
    const { top: floor, bottom } = panel2.getBoundingClientRect();
    if (floor > innerHeight || bottom < innerHeight * 0.8) return;
    let distance = Math.max(0, Math.min(view.bottom - floor, view.top));
    for (const actor of actors) {
      const box = actor.getBoundingClientRect();
      distance += overhang(box.top - distance, box.bottom - distance, 0, floor);
    }
    scrollBy({ top: distance, behavior: "instant" });
  }
  function acting(pictures) {
    return ["answers", "failed", "active"].flatMap((state) => [...pictures.querySelectorAll(`.node[data-state="${state}"]`)]).filter((node) => node.getBoundingClientRect().height);
  }
  function overhang(start, end, low, high) {
    if (start < low) return start - low - MARGIN;
    return end > high ? end - high + MARGIN : 0;
  }

  // static/js/player.js
  var PANELS = ["view", "side", "wire", "lab", "per_day"];
  var PASSING = ".asks, .question, .ending";
  var HURRY_MS = 400;
  var Player = class {
    constructor(root) {
      this.root = root;
      this.ownsAddress = !root.matches(".guest");
      this.waiting = [];
      this.fetching = false;
      this.timer = null;
      this.simple = !root.matches(":target") && root.dataset.simple;
      this.lessonRuns = root.closest(".embedded") && [...this.all("[data-run-name]")].map((link) => link.dataset.runName);
      root.addEventListener("click", (event) => this.click(event));
      root.addEventListener("submit", (event) => {
        if (!event.target.closest(".lab, .projection")) return;
        event.preventDefault();
        this.submit(event.target, event.submitter);
      });
      root.addEventListener("input", ({ target }) => {
        if (target.matches("[data-scrubber]")) this.jump(target.valueAsNumber);
      });
      root.addEventListener("change", ({ target }) => {
        if (target.matches("[data-speed]")) this.setPlaying(Boolean(this.timer));
        else if (target.closest(".lab, .projection") && !target.closest("[data-draft]")) this.submit(target.form);
      });
      root.addEventListener("focusin", ({ target }) => {
        if (root.closest(".lesson") && target.matches(":focus-visible")) showWhole(this.one(".screen"));
      });
      this.adopt(isStatic && this.ownsAddress ? location.href : void 0);
      if (this.step) showActors(root, this.ownsAddress && !location.hash && !this.one(".lab"));
    }
    one(selector) {
      return this.root.querySelector(selector);
    }
    all(selector) {
      return this.root.querySelectorAll(selector);
    }
    // Take over what the server has just drawn.
    adopt(address = this.root.dataset.address) {
      this.keepToLessonRuns();
      this.drawing = new Drawing(this.root);
      this.last = Number(this.one("[data-scrubber]").max);
      this.url = new URL(address, location.href);
      this.step = Math.max(0, Math.min(Math.trunc(stepOf(this.url)) || 0, this.last));
      this.draw();
    }
    // Commands given during a fetch wait for it, so none is lost or lands on the old run.
    enqueue(command) {
      this.waiting.push(command);
      this.drain();
    }
    drain() {
      while (this.waiting.length && !this.fetching) this.waiting.shift()();
    }
    command(name) {
      this.enqueue(() => {
        if (name === "toggle" && this.root.closest('[data-without~="runs"]')) return;
        if (name === "toggle") return this.switchRun(this.one("[data-toggle]"));
        if (name === "play" && !this.timer && this.step === this.last) this.go(0);
        this.setPlaying(name === "play" && !this.timer);
        const steps = { reset: 0, back: this.step - 1, next: this.step + 1 };
        if (name in steps) this.go(steps[name]);
      });
    }
    jump(step) {
      this.enqueue(() => {
        this.setPlaying(false);
        this.go(step);
      });
    }
    go(step) {
      this.root.classList.toggle("hurried", performance.now() - this.wentAt < HURRY_MS);
      this.wentAt = performance.now();
      this.keepFocus();
      this.step = Math.max(0, Math.min(this.last, step));
      this.url = atStep(this.url, this.step);
      this.draw();
      if (this.step) showActors(this.root, this.ownsAddress || this.root.matches(":focus-within, :hover"));
    }
    setPlaying(playing) {
      clearTimeout(this.timer);
      this.timer = null;
      if (playing) {
        const reading = this.step ? 900 + 16 * (this.drawing.frame(this.step)?.text.length ?? 60) : 200;
        const advance = () => {
          if (!this.timer) return;
          this.go(this.step + 1);
          this.setPlaying(this.step < this.last);
        };
        this.timer = setTimeout(() => this.enqueue(advance), reading / this.one("[data-speed]").value);
      }
      showPlaying(this.one('[data-do="play"]'), playing);
      this.root.dispatchEvent(new CustomEvent("loopwalk:playing", { bubbles: true }));
    }
    get playing() {
      return Boolean(this.timer);
    }
    pause() {
      this.setPlaying(false);
    }
    focus({ preventScroll = true } = {}) {
      this.one(".caption").focus({ preventScroll });
    }
    idle() {
      return new Promise((resolve) => this.enqueue(resolve));
    }
    // Show the run and step at a player's address, fetching only if the run is another one.
    open(address, { refresh = false } = {}) {
      this.enqueue(() => this.visit(address, refresh));
    }
    // Once the player is free, go where `choose` says, ahead of whatever was pressed meanwhile.
    steer(choose, arrived) {
      this.enqueue(() => {
        const address = choose();
        if (!address) return;
        this.pause();
        this.waiting.unshift(() => {
          this.syncLab(true);
          arrived(address);
        });
        this.visit(address, false);
      });
    }
    visit(address, refresh) {
      const url = new URL(address, location.href);
      const step = stepOf(url);
      const [there, here] = [url, this.url].map((each) => changed(atStep(each, 0), "view=").href);
      if (refresh || !(step >= 0) || there !== here) {
        return this.fetch(url, { keepDraft: false });
      }
      this.step = Math.min(step, this.last);
      this.url = url;
      this.draw();
    }
    // Ask again for the part of a long run that could not be loaded.
    retry() {
      if (!this.one("[data-trouble]").hidden) this.refill();
    }
    switchRun(link) {
      if (link && !link.matches("[aria-current]")) this.fetch(link.href, { remember: true });
    }
    click(event) {
      if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      const axis = event.target.closest("[data-axis]");
      if (axis) return this.jump(this.stepNear(axis, event.clientX));
      const control = event.target.closest("a, button");
      const data = { ...control?.dataset };
      const href = control?.href;
      if (data.do) this.command(data.do);
      else if (control?.matches(".all-controls")) this.showAllControls();
      else if (control?.matches(".asks")) this.showQuestion();
      else if (data.go) this.jump(Number(data.go));
      else if (data.places) this.enqueue(() => this.switchRun(control));
      else if ("load" in data) this.enqueue(() => this.fetch(href, { remember: true }));
      else if (data.fetch && !isStatic) this.enqueue(() => this.fetch(changed(this.url, data.fetch)));
      else if (data.show || data.fetch) this.enqueue(() => this.show(data.show ?? data.fetch));
      else return;
      event.preventDefault();
      control.closest("[popover]")?.hidePopover();
      if (data.fetch === "lab=open") this.enqueue(() => this.one(".lab")?.scrollIntoView({ block: "nearest" }));
      else if (control.closest(".days")) this.enqueue(() => this.one(".screen").scrollIntoView({ block: "nearest" }));
      else if ("reveal" in data) this.one(".side").scrollIntoView({ block: "nearest" });
      else if (control.closest(".runs, .remarks")) this.one(".stage").scrollIntoView({ block: "nearest" });
    }
    showAllControls() {
      const hadFocus = document.activeElement.matches(".all-controls");
      this.simple = false;
      delete this.root.dataset.simple;
      if (hadFocus) (this.one(".opens-lab") ?? this.one(".caption")).focus({ preventScroll: true });
    }
    // The instruments come with the first step, and the means to experiment with the last.
    reveal() {
      const hasMore = this.step === this.last || this.url.searchParams.size > (isStatic ? 1 : 0);
      if (!this.simple || hasMore) return this.showAllControls();
      if (this.step) this.simple = "playing";
      this.root.dataset.simple = this.simple;
    }
    showQuestion() {
      const question = this.one('.question[data-state="on"]');
      question.focus({ preventScroll: true });
      question.scrollIntoView({ block: "nearest" });
    }
    // A question or an ending goes away with its step, and must not take the keys with it.
    keepFocus() {
      if (this.root.contains(document.activeElement) && document.activeElement.closest(PASSING)) {
        this.focus();
      }
    }
    stepNear(axis, x) {
      const { left, width } = axis.getBoundingClientRect();
      const { frames, first } = this.drawing;
      const places = frames.map((frame, index) => [first + index, parseFloat(frame.x)]);
      const landmarks = axis.dataset.axis.split(" ").filter(Boolean).map((pair) => pair.split(":").map(Number));
      const gap = ([, at]) => Math.abs(at - 100 * (x - left) / width);
      return [...landmarks, ...places].reduce((best, each) => gap(each) <= gap(best) ? each : best)[0];
    }
    show(query) {
      const hadFocus = document.activeElement.closest(".call");
      this.url = changed(this.url, query);
      this.draw();
      if (hadFocus?.hidden) this.one(".inspector").focus();
    }
    submit(form, button) {
      const fields = new URLSearchParams(new FormData(form));
      if ("adjusts" in form.dataset) {
        const query = new URLSearchParams({ per_day: fields.get("per_day") });
        return this.enqueue(() => this.fetch(changed(this.url, query)));
      }
      fields.set("apply", button?.value ?? "settings");
      const ticket = this.latestSubmit = {};
      this.enqueue(() => {
        if (ticket !== this.latestSubmit && !button) return;
        const url = this.withPanels(new URL(`${form.action}?${fields}`));
        this.setPlaying(false);
        this.fetch(url, { remember: true, keepDraft: !button });
      });
    }
    // The address, with the panels that are open here.
    withPanels(url) {
      return changed(url, PANELS.map((key) => [key, this.url.searchParams.get(key) ?? ""]));
    }
    async fetch(url, { remember = false, keepDraft = true } = {}) {
      this.fetching = true;
      this.keepFocus();
      this.refilling?.abort();
      const [before, wanted2] = [this.url, new URL(url, location.href)];
      const speed = this.one("[data-speed]").value;
      const unfolded = this.all(".lab details[open]");
      const restoreAnswers = keepAnswers(this.root);
      const restoreLies = keepLies(this.root);
      const failed = !await load(this.root, wanted2, !this.ownsAddress);
      restoreLies();
      this.fetching = false;
      if (failed) this.complain();
      else {
        if (remember && this.ownsAddress && !isStatic) this.remember(before);
        this.one("[data-speed]").value = speed;
        for (const details of unfolded) details.open = true;
        restoreAnswers();
        if (!this.waiting.length) this.syncLab(keepDraft);
        this.adopt(isStatic ? this.ownsAddress ? before : wanted2 : void 0);
        this.setPlaying(Boolean(this.timer) && this.step < this.last);
      }
      this.drain();
    }
    // A fetched player offers every run, since its address does not say which lesson it is in.
    keepToLessonRuns() {
      if (!this.lessonRuns) return;
      if (!this.lessonRuns.length) this.one(".switch")?.remove();
      for (const link of this.all("[data-run-name]:not([aria-current])")) {
        if (!this.lessonRuns.includes(link.dataset.runName)) link.remove();
      }
    }
    complain() {
      const trouble = this.one("[data-trouble]");
      trouble.textContent = "That could not be loaded. Is the server running? Reload to try again.";
      trouble.hidden = false;
    }
    // Fetch more of a long run. Stepping goes on meanwhile, through the margin of what is here.
    async refill() {
      if (isStatic || this.fetching || this.refilling && !this.refilling.signal.aborted) return;
      const request = this.refilling = new AbortController();
      const asked = this.url.href;
      const text = await fragment(this.root, this.url, !this.ownsAddress, request.signal);
      if (request.signal.aborted) return;
      if (text) {
        const speed = this.one("[data-speed]");
        const { value } = speed;
        await morph(this.root, text);
        this.keepToLessonRuns();
        speed.value = value;
        showPlaying(this.one('[data-do="play"]'), Boolean(this.timer));
        this.drawing = new Drawing(this.root);
      } else this.complain();
      request.abort();
      if (text && !this.paint() && this.url.href !== asked) this.refill();
    }
    // Another run or experiment gets its own entry in the history; a step does not.
    remember(before) {
      const now = new URL(this.root.dataset.address, location.href);
      if (now.href === before.href) return;
      releaseAddress();
      try {
        history.pushState(null, "", now);
      } catch {
      }
    }
    // Morphing keeps what was typed. Show what the server made of it, except where typing goes on.
    syncLab(keepDraft) {
      for (const field of this.all(".lab input, .lab select")) {
        const typing = field === document.activeElement && field.type === "text";
        if (field.closest("[data-draft]") ? keepDraft : typing) continue;
        if (field.options) for (const option2 of field.options) option2.selected = option2.defaultSelected;
        else if (field.type === "checkbox") field.checked = field.defaultChecked;
        else field.value = field.defaultValue;
      }
      this.one(".lab details:has([aria-invalid])")?.setAttribute("open", "");
      showRefusal(this.root);
    }
    draw() {
      if (!this.paint()) this.refill();
      if (this.ownsAddress) keepAddress(this.url);
      this.root.dispatchEvent(new CustomEvent("loopwalk:step", { bubbles: true }));
    }
    // Shows what it can of the step, and says whether all that it needs is here.
    paint() {
      const { root, step, url, drawing } = this;
      const frame = drawing.frame(step);
      this.one("[data-scrubber]").value = step;
      if (!frame) return false;
      root.dataset.step = step;
      this.reveal();
      drawing.show(step);
      for (const key of ["view", "side"]) root.dataset[key] = url.searchParams.get(key) ?? "";
      this.one("[data-scrubber]").setAttribute("aria-valuetext", `${frame.count}: ${frame.title}`);
      this.drawLinks();
      drawShare(root, url);
      const hasCall = this.drawCall(url.searchParams.get("call") ?? String(frame.call));
      for (const box of this.all("[data-scrolls]")) scrollToPresent(box);
      return hasCall && drawing.low <= step && step <= drawing.high;
    }
    // Links stay true, for a new tab or a copied address.
    drawLinks() {
      const { step, url } = this;
      const targets = { reset: 0, back: Math.max(0, step - 1), next: Math.min(this.last, step + 1) };
      for (const link of this.all("a[data-do]")) {
        link.href = atStep(url, targets[link.dataset.do]);
        link.ariaDisabled = targets[link.dataset.do] === step ? "true" : null;
      }
      for (const link of this.all("[data-places]")) {
        link.href = this.withPanels(atStep(link.href, link.dataset.places.split(" ")[step]));
      }
      for (const link of this.all("[data-load]")) {
        const { href } = this.withPanels(link.href);
        if (link.href !== href) link.href = href;
      }
      for (const link of this.all("[data-show], [data-fetch]:not([data-reveal]), [data-follow]")) {
        const query = link.dataset.show ?? link.dataset.fetch ?? link.dataset.follow;
        link.href = changed(url, query);
        if ("follow" in link.dataset) link.pathname = link.pathname.replace(/^\/embed\//, "/play/");
        if (!link.closest(".tabs, .formats")) continue;
        const [[key, value]] = new URLSearchParams(query);
        link.ariaCurrent = (url.searchParams.get(key) ?? "") === value ? "true" : null;
      }
    }
    drawCall(number) {
      const calls = [...this.all("[data-call]")];
      if (!calls.length || !this.root.dataset.side) return true;
      const wire = this.url.searchParams.get("wire") ?? "";
      const ofCall = calls.filter((call) => call.dataset.call === number);
      const shown = ofCall.find((call) => call.dataset.wire === wire) ?? ofCall[0];
      if (shown || isStatic) for (const call of calls) call.hidden = call !== shown;
      return Boolean(shown);
    }
  };
  function showWhole(screen) {
    if (screen.offsetHeight <= innerHeight) screen.scrollIntoView({ block: "nearest" });
  }
  function scrollToPresent(box) {
    const present = box.querySelectorAll('[data-state="now"]');
    const view = box.getBoundingClientRect();
    if (!present.length || !view.height) return;
    const first = present[0].getBoundingClientRect();
    const last = present[present.length - 1].getBoundingClientRect();
    const top = view.top + (box.querySelector(".names")?.clientHeight ?? 0) + 8;
    const below = last.bottom + 12 - view.bottom;
    if (below > 0 || box.matches(".transcript")) box.scrollTop += Math.min(below, last.top - top);
    else if (first.top < top) box.scrollTop += Math.max(first.top - top, below);
    if (last.left < view.left) box.scrollLeft += last.left - view.left - 16;
    else if (last.right > view.right) box.scrollLeft += Math.min(last.left - view.left, last.right - view.right);
  }
  var players = [...document.querySelectorAll(".player")].map((root) => new Player(root));
  var main = players.find((player2) => player2.ownsAddress);
  addEventListener("keydown", (event) => {
    const player2 = players.find(({ root }) => !root.closest(".lesson") || root.contains(event.target));
    const command = player2 && !player2.one(".screen").hidden && commandFor(event);
    if (!command) return;
    event.preventDefault();
    player2.command(command);
  });
  addEventListener("popstate", () => {
    if (!main || isStatic || location.pathname + location.search === main.url.pathname + main.url.search) return;
    releaseAddress();
    const { href } = location;
    main.enqueue(() => main.fetch(href, { keepDraft: false }));
  });

  // static/js/classroom/connection.js
  var SILENCE = 4e4;
  var ANSWER = 5e3;
  var LONGEST_PAUSE = 5e3;
  var FINAL = ["gone", "forbidden"];
  var Connection = class extends EventTarget {
    constructor(path) {
      super();
      this.url = new URL(path, location.href.replace(/^http/, "ws"));
      this.status = "connecting";
      this.failures = 0;
      this.refs = 0;
      this.asked = /* @__PURE__ */ new Map();
      for (const name of ["online", "pageshow", "visibilitychange"]) addEventListener(name, () => this.wake());
      addEventListener("offline", () => this.wake());
      this.connect();
    }
    get isOver() {
      return ["ended", "closed", "expired"].includes(this.status);
    }
    on(type, listener) {
      this.addEventListener(type, ({ detail }) => listener(detail));
    }
    emit(type, detail) {
      this.dispatchEvent(new CustomEvent(type, { detail }));
    }
    // Resolves to the server's "ok" or "error", or to an "offline" error if none can come.
    send(message) {
      if (this.status !== "live") return Promise.resolve(offline());
      const ref = ++this.refs;
      this.socket.send(JSON.stringify({ ...message, ref }));
      this.expect(2 * ANSWER);
      return new Promise((resolve) => this.asked.set(ref, resolve));
    }
    connect() {
      this.socket = new WebSocket(this.url);
      this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
      this.socket.onclose = () => this.retry();
      this.expect(3 * ANSWER);
    }
    receive(message) {
      this.expect(SILENCE);
      if (message.type === "ping") {
        this.socket.send(JSON.stringify({ type: "pong", token: message.token }));
      } else if (this.asked.has(message.ref)) {
        this.asked.get(message.ref)(message);
        this.asked.delete(message.ref);
      } else if (message.type === "state") {
        this.failures = 0;
        this.emit("state", message);
        if (message.ended) this.hangUp("ended");
        else this.setStatus("live");
      } else {
        if (message.type === "error" && FINAL.includes(message.code)) this.hangUp("closed");
        this.emit(message.type, message);
      }
    }
    expect(wait) {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.retry(), wait);
    }
    retry() {
      this.hangUp("reconnecting");
      const pause = Math.min(LONGEST_PAUSE, 500 * 2 ** this.failures++);
      this.timer = setTimeout(() => this.connect(), pause * (0.5 + Math.random() / 2));
    }
    hangUp(status) {
      clearTimeout(this.timer);
      if (this.socket) {
        this.socket.onmessage = this.socket.onclose = null;
        this.socket.close();
      }
      this.socket = null;
      this.setStatus(status);
      for (const resolve of this.asked.values()) resolve(offline());
      this.asked.clear();
    }
    // After a phone's sleep a socket can look open and be dead, so it is made to speak.
    wake() {
      if (document.hidden) return;
      if (this.status === "live") {
        this.send({ type: "sync" });
        this.expect(ANSWER);
      } else if (this.status === "reconnecting" && !this.socket) {
        this.connect();
      }
    }
    setStatus(status) {
      if (status === this.status) return;
      this.status = status;
      this.emit("status", status);
    }
  };
  function offline() {
    return { type: "error", code: "offline", message: "Not connected. Try again when the room is live." };
  }

  // static/js/classroom/expiry.js
  var LOOK_MS = 1e4;
  function watchExpiry(room2, expired) {
    const deadline = Date.now() + Number(room2.dataset["msLeft"]);
    const when = new Date(deadline).toLocaleString("en", { weekday: "long", hour: "numeric", minute: "2-digit" });
    for (const each of room2.querySelectorAll("[data-expiry]")) each.textContent = `on ${when}`;
    const looking = setInterval(() => {
      if (Date.now() < deadline) return;
      clearInterval(looking);
      expired();
    }, LOOK_MS);
  }

  // static/js/classroom/room.js
  var STATUS = {
    live: "Live",
    reconnecting: "Reconnecting\u2026",
    ended: "Ended",
    closed: "Disconnected",
    expired: "Expired"
  };
  var room = document.querySelector(".room");
  var [player] = players;
  var connection = new Connection("socket");
  var one = (selector) => room.querySelector(selector);
  function counted(number, noun) {
    return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  }
  function complain(message = "") {
    setText(one("[data-problem]"), message);
    one("[data-problem]").hidden = !message;
  }
  function spelt(address, ...without) {
    const url = new URL(address, location.href);
    for (const key of without) url.searchParams.delete(key);
    url.searchParams.sort();
    return url.pathname + url.search;
  }
  var Follower = class {
    constructor(target, onOwnMove) {
      this.target = target;
      this.moving = false;
      room.addEventListener("loopwalk:step", () => this.moving || onOwnMove());
    }
    // While a run is being fetched, targets that come and go are skipped.
    follow(failures = 0) {
      clearTimeout(this.again);
      if (this.queued) return;
      this.queued = true;
      player.steer(() => this.depart(), (address) => this.arrive(address, failures));
    }
    depart() {
      const address = this.target();
      this.moving = this.queued = Boolean(address) && address !== spelt(player.url);
      return this.moving ? address : null;
    }
    arrive(address, failures) {
      this.moving = this.queued = false;
      if (address === spelt(player.url)) one("[data-lost-notice]")?.remove();
      if (this.target() !== address) this.follow();
      else if (address !== spelt(player.url) && failures < 5) {
        this.again = setTimeout(() => this.follow(failures + 1), 1e3 * 2 ** failures);
      }
    }
  };
  function expire() {
    connection.hangUp("expired");
    complain();
  }
  watchExpiry(room, expire);
  connection.on("status", (status) => {
    one("[data-connection]").dataset.connection = status;
    setText(one("[data-connection]"), STATUS[status]);
    one("[data-farewell]").hidden = status !== "ended";
    one("[data-expired]").hidden = status !== "expired";
    room.classList.toggle("over", connection.isOver);
    room.classList.toggle("shut", connection.isOver && status !== "ended");
    if (connection.isOver) for (const dialog of room.querySelectorAll("dialog")) dialog.close();
    if (status !== "live") return;
    complain();
    player.retry();
  });
  connection.on("error", ({ code, message }) => code === "gone" ? expire() : complain(message));
  connection.on("counts", ({ students }) => setText(one("[data-heads]"), `${counted(students, "student")} here`));

  // static/js/classroom/racers.js
  var drawn = { address: null, racers: [], whole: 0 };
  var wanted = null;
  var ticking = null;
  function stopRace() {
    wanted = null;
    cancelAnimationFrame(ticking);
  }
  async function showRace(race) {
    wanted = race;
    one("[data-after-race]")?.toggleAttribute("hidden", true);
    if (drawn.address !== race.address && !await load2(race)) return;
    show(null);
    if (race.started) run(race);
  }
  function resume() {
    if (connection.status === "live" && wanted?.started && drawn.address === wanted.address) run(wanted);
  }
  connection.on("status", resume);
  document.addEventListener("visibilitychange", resume);
  async function load2(race) {
    drawn = { address: null, racers: [], whole: 0 };
    one(".racers").replaceChildren();
    const html = await fragment(room, race.address);
    if (wanted !== race) return false;
    if (!html) {
      complain("The race could not be loaded. Reload to try again.");
      return false;
    }
    one(".racers").innerHTML = html;
    const racers = [...one(".racers").children].map(racerOf);
    drawn = { address: race.address, racers, whole: Math.max(...racers.flatMap(({ times }) => times)) };
    return true;
  }
  async function run(race) {
    const { now } = await connection.send({ type: "clock" });
    if (wanted !== race || !now) return;
    cancelAnimationFrame(ticking);
    const clock = startClock(0, drawn.racers[0].knots, Math.max(0, now - (race.started_at ?? 0)));
    const tick = () => {
      const ms = clock();
      show(ms);
      if (ms < drawn.whole) ticking = requestAnimationFrame(tick);
      else one("[data-after-race]")?.removeAttribute("hidden");
    };
    tick();
  }
  function show(ms) {
    setText(one("[data-clock]"), clockReading(ms ?? 0));
    showRacers(drawn.racers, ms ?? -1);
  }

  // static/js/classroom/detour.js
  var section = one(".detour");
  var detour = null;
  connection.on("state", (state) => {
    const latest = state.ended ? null : state.detour;
    if (JSON.stringify(latest) === JSON.stringify(detour)) return;
    detour = latest;
    section.hidden = !detour;
    room.classList.toggle("on-detour", Boolean(detour));
    stopRace();
    if (!detour) return;
    for (const part of section.querySelectorAll("[data-kind]")) part.hidden = part.dataset.kind !== detour.kind;
    for (const link of section.querySelectorAll("a.button")) link.href = detour.address;
    setText(one("#detour-title"), detour.title ?? "A race on one clock");
    if (detour.kind === "race") showRace(detour);
    else one("[data-brief]").innerHTML = detour.html;
    section.querySelector("h1").scrollIntoView({ block: "nearest" });
  });

  // static/js/classroom/poll.js
  var PHASES = { open: "Vote now", closed: "Voting is closed", tallied: "How the class voted", revealed: "Results" };
  var panel = one(".poll");
  var letter = (index) => String.fromCharCode(65 + index);
  var options = () => [...panel.querySelectorAll(".option")];
  var copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
  var isRight = (index, { right, also_right = [] }) => index === right || also_right.includes(index);
  var note = (text) => setText(one("[data-note]"), text);
  var drawn2 = "";
  function drawPoll(poll2) {
    const now = JSON.stringify([poll2?.id, poll2?.status]);
    if (now === drawn2) return;
    drawn2 = now;
    panel.hidden = !poll2;
    if (!poll2) return;
    if (panel.dataset.poll !== String(poll2.id)) {
      panel.dataset.poll = poll2.id;
      setText(one("#poll-question"), poll2.question);
      one(".options").replaceChildren(...poll2.choices.map(option));
    }
    panel.dataset.status = poll2.status;
    setText(one("[data-phase]"), (poll2.rounds.length > 1 ? "Second round \xB7 " : "") + PHASES[poll2.status]);
    options().forEach((element, index) => drawResult(element, index, poll2));
  }
  function option(text, index) {
    const element = copyOf("option");
    element.querySelector(".letter").textContent = letter(index);
    element.querySelector(".words").textContent = text;
    return element;
  }
  function drawResult(element, index, poll2) {
    const { tallies = [], reasons = [] } = poll2;
    element.classList.toggle("right", isRight(index, poll2));
    element.querySelector(".is-right").textContent = isRight(index, poll2) ? "\u2713 Right" : "";
    element.querySelector(".reason").textContent = reasons[index] ?? "";
    const portions = tallies.map((tally, round) => portion(tally, index, tallies.length > 1 ? `Round ${round + 1}` : ""));
    element.querySelector(".portions").replaceChildren(...portions);
  }
  function portion(tally, index, label) {
    const percent = Math.round(100 * tally[index] / (tally.reduce((sum, each) => sum + each) || 1));
    const element = copyOf("portion");
    element.querySelector("span").textContent = label;
    element.querySelector(".fill").setAttribute("width", `${percent}%`);
    element.querySelector("b").textContent = `${percent}% (${tally[index].toLocaleString("en")})`;
    return element;
  }

  // static/js/classroom/student.js
  var RETRIED = ["rate", "storage"];
  var live = null;
  var wandering = false;
  var poll = null;
  var stored = {};
  var unsent = null;
  var sending = false;
  var refusal = "";
  var follower = new Follower(
    () => wandering ? null : live,
    () => wander(live !== null && (spelt(player.url) !== live || player.playing))
  );
  function wander(away) {
    wandering = away;
    room.classList.toggle("astray", away);
    one("[data-rejoin]").hidden = !away || connection.isOver;
    if (connection.status === "live") setText(one("[data-connection]"), away ? "On your own" : "Live");
  }
  one("[data-rejoin]").addEventListener("click", () => {
    wander(false);
    player.pause();
    follower.follow();
    player.focus();
  });
  function drawVote() {
    if (!poll) return;
    const mine = unsent?.poll === poll.id ? unsent.choice : stored[poll.id];
    options().forEach((option2, index) => {
      const button = option2.querySelector("button");
      button.ariaPressed = String(index === mine);
      button.ariaDisabled = poll.status === "open" ? null : "true";
    });
    note([refusal, standing(mine)].join(" ").trim());
  }
  function standing(mine) {
    if (unsent?.poll === poll.id) {
      if (connection.isOver) return "Checking whether your vote arrived in time\u2026";
      return connection.status === "live" ? "Sending\u2026" : "Not sent yet. It goes as soon as you are back online.";
    }
    const first = poll.rounds.length > 1 ? stored[poll.rounds[0]] : void 0;
    const before = first === void 0 ? "" : ` In round 1 you chose ${letter(first)}.`;
    if (mine === void 0) return (poll.status === "open" ? "Pick one." : "You did not vote.") + before;
    if (poll.status === "open") return `Your vote for ${letter(mine)} is saved. You can change it.${before}`;
    return `You chose ${letter(mine)}${isRight(mine, poll) ? ", which is right" : ""}.${before}`;
  }
  async function sendVote() {
    if (sending || !unsent) return;
    const vote = unsent;
    sending = true;
    const answer = await connection.send({ type: "vote", ...vote });
    sending = false;
    if (answer.code === "offline" || answer.code === "ended") return drawVote();
    if (RETRIED.includes(answer.code)) return setTimeout(sendVote, 1e3);
    if (answer.type === "ok") stored[vote.poll] = vote.choice;
    else if (stored[vote.poll] !== vote.choice) refuse(vote, answer.message);
    if (unsent === vote) unsent = null;
    drawVote();
    sendVote();
  }
  function refuse(vote, reason) {
    if (vote.poll === poll?.id) refusal = reason;
    else complain(`Your vote for ${letter(vote.choice)} in the earlier poll came too late, and was not counted.`);
  }
  function settleLastVote() {
    if (stored[unsent.poll] !== unsent.choice) {
      refuse(unsent, `The class ended before your vote for ${letter(unsent.choice)} arrived, so it was not counted.`);
    }
    unsent = null;
  }
  panel.addEventListener("click", ({ target }) => {
    const option2 = target.closest("button")?.closest(".option");
    if (!option2 || poll.status !== "open") return;
    unsent = { poll: poll.id, choice: options().indexOf(option2) };
    refusal = "";
    drawVote();
    sendVote();
  });
  connection.on("votes", ({ votes }) => {
    Object.assign(stored, votes);
    if (unsent && connection.status === "ended") settleLastVote();
    drawVote();
  });
  connection.on("state", (state) => {
    const fresh = state.poll && state.poll.id !== poll?.id;
    if (fresh) refusal = "";
    poll = state.poll;
    drawPoll(poll);
    drawVote();
    if (fresh) panel.scrollIntoView({ block: "nearest" });
    live = spelt(state.address, "lab");
    if (live === spelt(player.url) && !player.playing) wander(false);
    follower.follow();
  });
  connection.on("status", (status) => {
    if (status === "live") sendVote();
    else if (status === "ended" && unsent) connection.connect();
    wander(wandering);
    drawVote();
  });
})();
