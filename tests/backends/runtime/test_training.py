import pytest
import torch

from framekit import FormatError
from framekit_backends.runtime import training


def fitted(checkpoint, fail_at=None, job="toy"):
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(4, 8), torch.nn.Dropout(0.2), torch.nn.Linear(8, 1))
    points = torch.randn(40, 16, 4)

    def loss(step):
        if step == fail_at:
            raise KeyboardInterrupt
        return (model(points[step]).squeeze(1) - points[step].sum(1)).square().mean()

    training.fit(model, range(40), loss, rates={"": 0.05}, checkpoint=checkpoint, job=job)
    return model, loss(0).item()


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    whole, loss = fitted(None)
    with pytest.raises(KeyboardInterrupt):
        fitted(tmp_path / "state", fail_at=17)
    resumed, _ = fitted(tmp_path / "state", fail_at=16)
    assert loss < 0.5
    assert all(map(torch.equal, whole.parameters(), resumed.parameters()))


def test_another_job_s_checkpoint_is_refused(tmp_path):
    fitted(tmp_path / "state")
    with pytest.raises(FormatError, match="other data or settings"):
        fitted(tmp_path / "state", job="other")
