//! Imports in the rules, the sim, the solver, the play layer and the window run one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// By module: the modules that it imports from.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// The paths that a `use` tree such as `a::{b, c::d}` names.
fn paths(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::new(), String::new());
    for c in tree.chars().filter(|c| !c.is_whitespace()).chain([',']) {
        match c {
            '{' => prefixes.push(std::mem::take(&mut path)),
            ',' | '}' => {
                paths.extend((!path.is_empty()).then(|| prefixes.concat() + &path));
                path.clear();
                prefixes.pop_if(|_| c == '}');
            }
            _ => path.push(c),
        }
    }
    paths
}

/// Every module under `folder`, from its files, so that no way of declaring one hides it.
fn modules(source: &Path, folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            found.extend(modules(source, &path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let within = path.strip_prefix(source).unwrap().with_extension("");
            found.push(Vec::from_iter(within.iter().map(|part| part.to_str().unwrap())).join("::"));
        }
    }
    found
}

/// The modules that `module` imports from, but its own children.
fn imports(source: &Path, module: &str) -> BTreeSet<String> {
    let file = source.join(module.replace("::", "/") + ".rs");
    let text = fs::read_to_string(file).unwrap();
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let mut imports = BTreeSet::new();
    for (start, base) in [("\nuse crate::", ""), ("\nuse super::", parent)] {
        for rest in text.split(start).skip(1) {
            for path in paths(rest.split(';').next().unwrap()) {
                let path = format!("{base}::{path}");
                let path = path.trim_start_matches("::").trim_end_matches("::self");
                // A macro is exported at the root, wherever it is written.
                let path = if path == "say" { "language" } else { path };
                let is_module = |path: &&str| source.join(path.replace("::", "/") + ".rs").exists();
                let mut owners =
                    std::iter::successors(Some(path), |path| Some(path.rsplit_once("::")?.0));
                let owner = owners.find(is_module);
                imports.insert(
                    owner
                        .unwrap_or_else(|| panic!("{module} takes {path} from lib.rs"))
                        .to_owned(),
                );
            }
        }
    }
    imports.retain(|other| !other.starts_with(&format!("{module}::")));
    imports
}

/// What is left when modules that import none of the rest are taken away, again and again.
fn circles(mut graph: Graph) -> Graph {
    loop {
        let left: BTreeSet<_> = graph.keys().cloned().collect();
        graph.retain(|module, imports| {
            imports
                .iter()
                .any(|import| import != module && left.contains(import))
        });
        if graph.len() == left.len() {
            return graph;
        }
    }
}

#[test]
fn neither_files_nor_folders_import_in_a_circle() {
    for name in ["rules", "sim", "solver", "play", "game"] {
        let source = format!(
            "{}/../crates/muscleman_{name}/src",
            env!("CARGO_MANIFEST_DIR")
        );
        let (mut files, mut folders) = (Graph::new(), Graph::new());
        let source = Path::new(&source);
        for module in modules(source, source)
            .into_iter()
            .filter(|module| module != "lib" && !module.contains("tests"))
        {
            files.insert(module.clone(), imports(source, &module));
        }
        assert!(files.values().flatten().count() > files.len());
        let folder = |module: &String| module.split("::").next().unwrap().to_owned();
        for (module, imports) in &files {
            folders
                .entry(folder(module))
                .or_default()
                .extend(imports.iter().map(folder));
        }
        assert_eq!(
            [circles(files), circles(folders)],
            [Graph::new(), Graph::new()]
        );
    }
}
