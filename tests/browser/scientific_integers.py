"""pandas, SciPy and scikit-learn give the same integers in Pyodide as on a desktop. For `make test-packages`."""

import random
from contextlib import closing, contextmanager

import pytest

from mkdocs_explorable.config.settings import Options, Settings
from mkdocs_explorable.runtime.assembly import Needs, assemble
from mkdocs_explorable.runtime.library import library
from mkdocs_explorable.runtime.packages import Chooser
from mkdocs_explorable.sources.files import find_sources
from mkdocs_explorable.support.problems import Problem
from tests.support.courses import write_files
from tests.support.indexes import real_packages
from tests.support.integers import PROBE, differences, pieces, seeded
from tests.support.pyodide import with_packs

TABLES = """
import io
from collections import defaultdict
import numpy as np, pandas as pd
df = pd.DataFrame({"gdp": [4.2e12, 3e9, 7.0, 9e4], "people": [83_000_000, 0, 70000, 5], "kind": list("abab")})
csv = lambda: io.StringIO("people,income\\n83000000,45000\\n1,2\\n70000,70000\\n0,9\\n")
mask, flags, numbers = df.people > 9, df[["gdp", "people"]] > 9, df[["gdp", "people"]]
small = df.people.astype("int32")
"""
# Each gives a series of four integers.
COLUMNS = """
df.people | df.gdp.astype(int) | df.gdp.astype("int") | df.astype({"gdp": int}).gdp | numbers.astype(int).gdp
df.astype(dtype={"gdp": "int"}).gdp | df.gdp.astype(np.int_) | df.gdp.round().astype(dtype=int) | mask.astype(int)
pd.read_csv(csv(), dtype=int).people | pd.read_csv(csv(), dtype={"income": "int"}).income
pd.Series([1, 2, 70000, 4], dtype=int) | pd.DataFrame({"a": range(4)}, dtype="int").a | pd.Series(np.arange(4))
(mask * 2_000_000_000) | (1 - mask) | (flags * 70000).gdp | mask.mul(70000) | flags.add(1).people | (mask * ([9] * 4))
mask.cumsum() | flags.cumsum().gdp | flags.sum(axis=1) | flags.prod(axis=1) | mask.cumprod() | np.cumsum(mask)
flags.count(axis=1) | df.groupby("kind").cumcount() | df.groupby("kind").ngroup() | mask.groupby(df.kind).cumsum()
mask.groupby(df.kind).transform("sum") | mask.transform("cumsum") | df.gdp.argsort() | df.kind.str.len()
pd.Series(pd.factorize(df.kind)[0]) | pd.cut(df.gdp, 3, labels=False) | pd.get_dummies(df.kind, dtype=int).a
pd.Series(df.gdp.to_numpy(int)) | pd.Series(np.where(mask, 70000, 1)) | df.gdp.rank().astype(int) | df.gdp.map(int)
"""
STEPS = """
({x} * {y}) | ({x} + {y}) | ({x} * 70000) | ({x} ** 3) | ({x} // 7) | {x}.cumsum() | {x}.cumprod() | np.square({x})
({x} * ({y} > 9).sum()) | (({x} > {y}) * 70000) | ({x} + {y}.argmax()) | ({x} * {y}.count()) | {x}.where({y} > 9, 3)
({x} % 1000003).astype(float).astype(int) | {x}.groupby(df.kind).cumsum() | {x}.clip(0, 2**40)
"""
ENDS = "{x} | {x}.sum() | {x}.prod() | {x}.max() | {x}.to_numpy() | sum({x} > 3) | np.sum({x} > 3)"
ABOUT_TABLES = """
(df.people > 0) * 2_000_000_000 * 2 | pd.read_csv(csv(), dtype=int).prod(axis=1) | pd.read_csv(csv(), **{"dtype": int})
pd.read_csv(csv(), dtype=defaultdict(lambda: float, people=int)) | pd.Index([1], dtype=int) | pd.array([1], dtype=int)
flags.sum() | mask.prod() | df.count() | df.kind.value_counts() | df.groupby("kind").size() | df.nunique()
mask.groupby(df.kind).sum() | flags.groupby(df.kind).agg("sum") | flags.agg(["sum", "count"]) | mask.agg("sum")
pd.crosstab(df.kind, mask) | df.isna().sum() | df.isna().sum().sum() | flags.apply(np.sum) | flags.apply(sum)
df.gdp.argmax() | df.people.searchsorted([3]) | df.index.get_indexer([1]) | df.index.astype(int) | df.index.to_numpy()
pd.qcut(df.gdp, 2, labels=False) | mask.values.sum() | mask.to_numpy() * 2**40 | df.eval("(people > 9) * 70000 * 70000")
df.people.dtype == int | df.dtypes == int | df.select_dtypes(int) | df.query("people > @small.min()").people
small | small * 2 | small.cumsum() | small.sum() | small.max() | np.abs(small) | df.astype({"people": np.int32}).people
pd.Series([1], dtype=np.int32) | pd.read_csv(csv(), dtype="int32") | small.groupby(df.kind).agg("max")
df.kind.astype("category").cat.codes | df.people.astype("Int64").sum() | df.kind.apply(len) | np.argsort(df.gdp)
"""

MODELS = """
import pickle
import numpy as np, scipy.signal
from scipy import ndimage, optimize, sparse, spatial, special, stats
from scipy.cluster.hierarchy import fcluster, leaders, linkage
from scipy.stats import binom, mode
from sklearn import datasets, ensemble, linear_model, metrics, model_selection, neighbors, preprocessing, tree
from sklearn.cluster import DBSCAN, KMeans
from sklearn.pipeline import make_pipeline
X, y, words = np.array([[0.0], [1], [10], [12]]), [0, 0, 70000, 70000], list("abca")
fitted = tree.DecisionTreeClassifier().fit(X, y)
"""
# Each gives four integers.
RETURNED = """
fitted.predict(X) | fitted.apply(X) | preprocessing.LabelEncoder().fit_transform(words) | fitted.classes_.repeat(2)
metrics.confusion_matrix(y, y).ravel() | datasets.load_iris().target[48:52] | datasets.load_iris()["target"][-4:]
datasets.make_blobs(4, random_state=0)[1] | DBSCAN(eps=3, min_samples=1).fit(X).labels_
neighbors.NearestNeighbors().fit(X).kneighbors(X, 2)[1][:, 1] | next(model_selection.KFold(2).split(range(8)))[0]
binom.rvs(99999, 0.5, size=4, random_state=0) | stats.poisson(70000).rvs(4, random_state=0)
scipy.signal.find_peaks([0, 1] * 5)[0] | optimize.linear_sum_assignment(-np.eye(4))[1] | spatial.KDTree(X).query(X)[1]
sparse.csr_array([[1, 0, 70000, 2]]).toarray()[0] | sparse.eye_array(4, dtype=int).sum(axis=0)
stats.contingency.crosstab(y, y).count.ravel() | mode([y, y]).count | mode([y, y])[0]
"""
ARRAY_STEPS = (
    "({x} * {y}) | ({x} * 70000) | (({x} + 70000) ** 2) | ({x} << 20) | np.square({x}) | np.cumsum({x})"
)
ABOUT_MODELS = """
special.factorial([5, 12], exact=True) ** 2 | special.comb(40, 20, exact=True) | ndimage.label([1, 0, 1])[1]
(sparse.csr_matrix([[70000]]) @ sparse.csr_matrix([[70000]])).toarray() | sparse.csr_array(X).astype(int).data
sparse.csr_array(X, dtype=np.int32).toarray() | ndimage.maximum_filter(np.array(y, np.int32), 2)
fitted.tree_.n_node_samples | fitted.tree_.children_left[0] | fitted.classes_[1] ** 2 | fitted.n_features_in_
KMeans(2, random_state=0).fit(X).labels_.sum() | stats.ttest_1samp(y, 0).df.item()
make_pipeline(preprocessing.StandardScaler(), linear_model.LogisticRegression()).fit(X, y).predict(X)
model_selection.train_test_split(y, np.array(y), random_state=0, test_size=2, stratify=y)
model_selection.cross_val_score(fitted, X, y, cv=2, scoring=metrics.make_scorer(metrics.accuracy_score))
list(ensemble.AdaBoostClassifier().fit(X, y).staged_predict(X)) | pickle.loads(pickle.dumps(mode))(y).count
ensemble.RandomForestClassifier(3, random_state=0).fit(*datasets.load_iris(return_X_y=True)).classes_
leaders(linkage(X), fcluster(linkage(X), 2, "maxclust"))[0].tolist()
preprocessing.label_binarize(y, classes=[0, 70000]) | preprocessing.OneHotEncoder(dtype=int).fit_transform(X).data
"""


@contextmanager
def having(folder, package, *others):
    write_files(folder, {"pysrc/probe.py": PROBE})
    settings = Settings(Options(), folder / "mkdocs.yml", "")
    with real_packages(folder / "cdn", [package, *others]):
        shared = library(settings, Chooser(settings, False).choose({package: Problem("", 0, "")}, {}))
        packs = assemble(shared, Needs(find_sources(settings).visible), {}, {}, {}, False).packs
        with closing(with_packs(packs, folder)) as process:
            yield lambda job, **arguments: process.run({"job": job, **arguments}).result()


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    with having(tmp_path_factory.mktemp("tables"), "pandas", "tzdata") as pyodide:
        yield pyodide


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    with having(tmp_path_factory.mktemp("models"), "scikit-learn") as pyodide:
        yield pyodide


def test_pandas_gives_the_same_values_and_types(tables):
    assert (
        differences(tables, TABLES, [f"result = {text}" for text in pieces(COLUMNS) + pieces(ABOUT_TABLES)])
        == []
    )


def test_seeded_expressions_of_pandas_give_the_same_values_and_types(tables):
    assert differences(tables, TABLES, seeded(random.Random(0), 200, COLUMNS, STEPS, ENDS)) == []


def test_scipy_and_sklearn_give_the_same_values_and_types(models):
    assert (
        differences(models, MODELS, [f"result = {text}" for text in pieces(RETURNED) + pieces(ABOUT_MODELS)])
        == []
    )


def test_seeded_expressions_of_scipy_and_sklearn_give_the_same_values_and_types(models):
    assert differences(models, MODELS, seeded(random.Random(0), 100, RETURNED, ARRAY_STEPS, "{x}")) == []
